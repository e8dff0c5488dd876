import { Cart } from '../src/cart'

export function testAnEmptyCartIsFree() {
  console.assert(new Cart().total() === 0)
}
