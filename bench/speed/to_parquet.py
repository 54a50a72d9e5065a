"""Saves JSON Lines files as Parquet with pyarrow's defaults, as pandas does. The first argument is the compression."""

import sys

from pyarrow import json, parquet

for path in sys.argv[2:]:
    parquet.write_table(json.read_json(path).combine_chunks(), f"{path}.parquet", compression=sys.argv[1])
