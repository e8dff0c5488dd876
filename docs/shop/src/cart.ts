import { type Item, priceOf } from './price'

export class Cart {
  items: Item[] = []

  add(item: Item) {
    this.items.push(item)
  }

  /** What the customer pays, in cents. */
  total(): number {
    return this.items.reduce((sum, item) => sum + priceOf(item), 0)
  }
}
