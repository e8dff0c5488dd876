export class Report {
  #cents = 0

  note(cents: number) {
    this.#cents += cents
  }

  total(): number {
    return this.#cents
  }
}
