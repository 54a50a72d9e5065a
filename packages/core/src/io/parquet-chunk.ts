import type { ColumnMetaData, SchemaTree } from "hyparquet";
import type { AsyncPages, ColumnDecoder, Levels } from "hyparquet/src/types.js";
import { getMaxDefinitionLevel, getMaxRepetitionLevel } from "./parquet-library.js";
import { CODECS, type PageContent, packedPage, unpackPage } from "./parquet-page.js";
import { PARSERS } from "./parquet-values.js";
import type { Source } from "./source.js";

/** Where a row starts in a chunk: its page's offset in the file, then its first level and value in that page. */
export type Position = readonly [page: number, level: number, value: number];

interface Page extends PageContent {
  readonly at: number;
  readonly end: number;
  readonly size: number;
}

const MOST_PAGE_VALUES = 2 ** 25;

/** One column of one row group. pandas puts a million rows in a group, so only one page is unpacked at a time. */
export class Chunk {
  readonly start: Position;
  readonly #source: Source;
  readonly #decoder: ColumnDecoder;
  readonly #end: number;
  readonly #mostValues: number;
  #dictionary: unknown[] | undefined;
  #page: Page | undefined;

  constructor(source: Source, column: ColumnMetaData, schemaPath: SchemaTree[]) {
    const first = Number(column.dictionary_page_offset || column.data_page_offset);
    this.start = [first, 0, 0];
    this.#end = first + Number(column.total_compressed_size);
    this.#mostValues = Math.min(Number(column.num_values), MOST_PAGE_VALUES);
    this.#source = source;
    const { type, codec, path_in_schema: pathInSchema } = column;
    const { element } = schemaPath.at(-1)!;
    this.#decoder = { type, codec, pathInSchema, element, schemaPath, parsers: PARSERS, compressors: CODECS };
  }

  /** The values and levels of some rows, as hyparquet assembles them, and where the next row starts. */
  take(from: Position, rows: number): { taken: AsyncPages; next: Position } {
    const { schemaPath } = this.#decoder;
    const defined = getMaxDefinitionLevel(schemaPath);
    const data: unknown[][] = [];
    const definitions: Levels[] = [];
    const repetitions: Levels[] = [];
    let [at, level, value] = from;
    let wanted = rows;
    // A list may go on in the next page, so its row has ended only where another starts.
    const isList = getMaxRepetitionLevel(schemaPath.slice(1)) > 0;
    while (at < this.#end && (wanted > 0 || isList)) {
      const page = this.#pageAt(at);
      const [firstLevel, firstValue] = [level, value];
      if (page.levels) {
        const { definition, repetition } = page.levels;
        for (; level < page.size && (wanted > 0 || repetition[level]); level++) {
          if (!repetition[level]) wanted--;
          if (defined === 0 || definition[level] === defined) value++;
        }
        definitions.push(definition.subarray(firstLevel, level));
        repetitions.push(repetition.subarray(firstLevel, level));
      } else {
        value = level = Math.min(page.size, level + wanted);
        wanted -= level - firstLevel;
      }
      data.push(page.values.slice(firstValue, value));
      if (level < page.size) break;
      [at, level, value] = [page.end, 0, 0];
    }
    if (wanted > 0) throw new RangeError("a column lacks some of its rows");
    const [definitionLevels, repetitionLevels] = [definitions, repetitions].map(joined);
    return { taken: { data, skipped: 0, definitionLevels, repetitionLevels }, next: [at, level, value] };
  }

  #pageAt(at: number): Page {
    if (this.#page?.at === at) return this.#page;
    const packed = packedPage(this.#source, at, this.#mostValues);
    const { end, size, encoding, header } = packed;
    if (!header.type?.startsWith("DATA_PAGE")) return { at, end, size: 0, values: [] };
    if (encoding?.endsWith("_DICTIONARY")) this.#dictionary ??= this.#readDictionary();
    this.#page = { at, end, size, ...unpackPage(packed, this.#decoder, this.#dictionary) };
    return this.#page;
  }

  #readDictionary(): unknown[] {
    const packed = packedPage(this.#source, this.start[0], this.#mostValues);
    if (packed.header.type !== "DICTIONARY_PAGE") throw new RangeError("a column lacks its dictionary");
    return unpackPage(packed, this.#decoder).values.slice(0, packed.size);
  }
}

function joined(parts: readonly Levels[]): Levels {
  return parts.length === 1 ? parts[0]! : Buffer.concat(parts as Uint8Array[]);
}
