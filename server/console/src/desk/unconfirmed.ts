/**
 * A value that lives in the server, as it will be once this console's commands have arrived. A key
 * that is pressed twice within a round trip then builds on its first press.
 */
export class Unconfirmed<Value> {
  private sent: { value: Value } | undefined;

  /** `confirmed` gives the value as the server last told it. */
  constructor(private readonly confirmed: () => Value) {}

  get value(): Value {
    return this.sent ? this.sent.value : this.confirmed();
  }

  /** `settled` resolves when the server's own value shows the command, or the command has failed. */
  expect(value: Value, settled: Promise<void>): void {
    const sent = { value };
    this.sent = sent;
    void settled.then(() => {
      if (this.sent === sent) this.sent = undefined;
    });
  }
}
