/** A list that may be too long to hold, read one batch at a time. Reading starts at `start`. */
export interface Records<T> {
  readonly start: number;
  read(at: number): Batch<T>;
}

export interface Batch<T> {
  readonly length: number;
  get(index: number): T;
  /** Where the following batch starts, if there is one. */
  readonly next: number | undefined;
  /** For messages, such as "line 12". `ordinal` counts from 0 over the whole list. */
  place(index: number, ordinal: number): string;
}

export function itemBatch<T>(items: readonly T[], next?: number): Batch<T> {
  return { length: items.length, next, get: (index) => items[index]!, place: (_, ordinal) => `item ${ordinal + 1}` };
}

export function arrayRecords<T>(items: readonly T[]): Records<T> {
  return { start: 0, read: () => itemBatch(items) };
}

export function mapRecords<T, U>(records: Records<T>, convert: (record: T) => U): Records<U> {
  return {
    start: records.start,
    read(at: number): Batch<U> {
      const batch = records.read(at);
      return { ...batch, get: (index) => convert(batch.get(index)) };
    },
  };
}

export function* batchesOf<T>(records: Records<T>): Generator<{ at: number; batch: Batch<T> }> {
  for (let at: number | undefined = records.start; at !== undefined; ) {
    const batch = records.read(at);
    yield { at, batch };
    at = batch.next;
  }
}

export function* recordsIn<T>(records: Records<T>): Generator<T> {
  for (const { batch } of batchesOf(records)) {
    for (let index = 0; index < batch.length; index++) yield batch.get(index);
  }
}

/** The first records, for recognising a format. It stops after one batch, however large the rows. */
export function headOf<T>(records: Records<T>, most = 50): T[] {
  for (const { batch } of batchesOf(records)) {
    if (batch.length > 0) return Array.from({ length: Math.min(most, batch.length) }, (_, index) => batch.get(index));
  }
  return [];
}
