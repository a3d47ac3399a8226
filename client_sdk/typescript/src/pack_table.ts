/** One table of a pack's numbers. Count its rows, then `read` it, then take the rows in order. */
export class PackTable {
  rows = 0;
  /** A row at a time. */
  #values = new Float64Array();
  #taken = 0;

  /** `steps` has what each column's whole numbers are multiplied by. */
  constructor(readonly steps: readonly number[]) {}

  /** Sums the second differences that begin at `start`. Returns where the next table's begin. */
  read(numbers: readonly bigint[], start: number): number {
    const width = this.steps.length;
    this.#values = new Float64Array(this.rows * width);
    let next = start;
    this.steps.forEach((step, column) => {
      let value = 0n;
      let change = 0n;
      for (let row = 0; row < this.rows; ++row) {
        const number = numbers[next++] ?? 0n;
        if (row > 0) change = BigInt.asIntN(64, change + number);
        value = row > 0 ? BigInt.asIntN(64, value + change) : number;
        this.#values[row * width + column] = Number(value) * step;
      }
    });
    return next;
  }

  /** The value in the next column, and after a row's last column the first of the next row. */
  take(): number {
    return this.#values[this.#taken++] ?? 0;
  }
}
