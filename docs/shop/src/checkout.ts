import type { Cart } from './cart'
import type { Report } from './report'

export function checkout(cart: Cart, report: Report) {
  report.note(cart.total())
  console.log(`Paid ${cart.total()}, today ${report.total()}`)
}
