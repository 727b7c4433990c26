export interface LabelledCell {
  row: number;
  col: number;
  endRow?: number;
  endCol?: number;
  text: string;
}

/** The measure of the ICDAR 2013 competition: F1 over pairs of a cell and its nearest neighbour to the right or below. */
export function tableF1(markdown: string, labelled: { cells: LabelledCell[] }[]) {
  const tables = (markdown.match(/(?:^\|.*\n?)+/gm) ?? []).map((table) =>
    table
      .trim()
      .split('\n')
      .toSpliced(1, 1)
      .flatMap((line, row) =>
        line.split(/(?<!\\)\|/).map((text, col) => ({ row, col, text: text.replaceAll('<br>', '') })),
      ),
  );
  const found = tables.flatMap(pairsOf);
  const wanted = labelled.flatMap(({ cells }) => pairsOf(cells));
  const total = found.length + wanted.length;
  const hits = found.filter((pair) => wanted.includes(pair) && wanted.splice(wanted.indexOf(pair), 1));
  return (2 * hits.length) / total;
}

function pairsOf(all: LabelledCell[]) {
  const cells = all
    .map(({ row, col, endRow = row, endCol = col, text }) => ({
      start: [row, col],
      end: [endRow, endCol],
      key: text
        .normalize('NFKC')
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]/gu, ''),
    }))
    .filter(({ key }) => key);
  return cells.flatMap((cell) =>
    [0, 1].flatMap((along) => {
      const across = 1 - along;
      const neighbours = new Set<typeof cell>();
      for (let lane = cell.start[across]!; lane <= cell.end[across]!; lane++) {
        const beyond = cells.filter(
          ({ start, end }) => start[across]! <= lane && lane <= end[across]! && start[along]! > cell.end[along]!,
        );
        const [nearest] = beyond.sort((a, b) => a.start[along]! - b.start[along]!);
        if (nearest) neighbours.add(nearest);
      }
      return [...neighbours].map(({ key }) => `${cell.key} ${along} ${key}`);
    }),
  );
}
