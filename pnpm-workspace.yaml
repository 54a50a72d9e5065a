packages:
  - packages/*
  - scripts/inside-jiti
engineStrict: true
confirmModulesPurge: false
ignoredBuiltDependencies:
  - esbuild
# On some damaged data, fzstd loops for ever as it reads a Huffman table. The patch bounds that loop.
patchedDependencies:
  fzstd@0.1.1: patches/fzstd@0.1.1.patch
