export interface Item {
  name: string
  cents: number
}

const TAX_RATE = 0.19

/** An item's price with sales tax. */
export function priceOf(item: Item): number {
  return Math.round(item.cents * (1 + TAX_RATE))
}
