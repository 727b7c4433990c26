/** A generated message as plain data, at every depth. */
export type Plain<Message> = Message extends Uint8Array
  ? Message
  : Message extends object
    ? { [Key in keyof Message as Exclude<Key, '$typeName' | '$unknown'>]: PlainField<Message[Key]> }
    : Message;

type PlainField<Field> = Field extends (infer Item)[] ? Plain<Item>[] : Plain<Field>;

/** One field of every row. Rows go to PostgreSQL as such columns, for `unnest` to put together again. */
export function column<Row, Key extends keyof Row>(rows: readonly Row[], key: Key): Row[Key][] {
  return rows.map((row) => row[key]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Row, Key>(rows: readonly Row[], keyOf: (row: Row) => Key): Map<Key, Row[]> {
  const groups = new Map<Key, Row[]>();
  for (const row of rows) {
    const key = keyOf(row);
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return groups;
}
