// The parts of hyparquet that decode one page at a time and without promises. The build gives them a file of their own.
export { parquetMetadata, parquetSchema } from "hyparquet";
export { assembleColumn } from "hyparquet/src/assemble.js";
export { parquetHeader, readPage } from "hyparquet/src/column.js";
export { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
export { decompressPage } from "hyparquet/src/datapage.js";
export { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
export { getMaxDefinitionLevel, getMaxRepetitionLevel, getTreePath, isFlatColumn } from "hyparquet/src/schema.js";
export { readVarInt } from "hyparquet/src/thrift.js";
export { compressors } from "hyparquet-compressors";
