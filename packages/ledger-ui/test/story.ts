// A session of three turns on a small shop, with an edit by hand in between.
import { crc32, deflateSync } from 'node:zlib'
import { scratchLedger } from './support.ts'

export const SECRET = 'sk_live_0123456789'

export const CART = `import { type Money, round } from './money.ts'

export interface Line {
  name: string
  price: Money
  quantity: number
}

export class Cart {
  readonly lines: Line[] = []

  add(line: Line): void {
    this.lines.push(line)
  }

  remove(name: string): void {
    const index = this.lines.findIndex((line) => line.name === name)
    if (index !== -1) this.lines.splice(index, 1)
  }

  get isEmpty(): boolean {
    return this.lines.length === 0
  }

  total(): Money {
    let sum = 0
    for (const line of this.lines) sum += line.price * line.quantity
    return sum
  }
}
`

const MONEY = `export type Money = number

export function round(amount: Money): Money {
  return Math.round(amount * 100) / 100
}

export function format(amount: Money): string {
  return amount.toFixed(2)
}
`

const COUPON = `import { type Money, round } from './money.ts'

export function applyCoupon(total: Money, percent: number): Money {
  return round(total * (1 - percent / 100))
}
`

export const FILES = {
  '.gitignore': '.env\n',
  '.env': 'KEY=none yet\n',
  'README.md': '# Shop\n',
  'logo.png': picture([200, 60, 60]),
  'src/cart.ts': CART,
  'src/checkout.ts': "import { prices } from './legacy/prices.ts'\n\nconsole.log(prices)\n",
  'src/money.ts': MONEY,
  'src/legacy/prices.ts': 'export const prices = new Map<string, number>()\n',
  'src/util.ts': 'export const clamp = (n: number, most: number) => Math.min(n, most)\n',
}

export const PROMPTS = [
  'Totals are off by a cent. Round them, and merge equal lines in the cart.',
  'Add percentage coupons, with a test.',
  'Tidy up: drop the legacy price table and refresh the logo.',
]

export const ROUNDED = CART.replace('return sum', 'return round(sum)')
export const MERGED = ROUNDED.replace(
  '    this.lines.push(line)',
  `    const same = this.lines.find(({ name }) => name === line.name)
    if (same) same.quantity += line.quantity
    else this.lines.push(line)`,
)

/** Batches 1 and 2 are turn 1, 3 is turn 2, 4 is the person's, and 5 and 6 are turn 3. */
export async function shop() {
  const work = await scratchLedger({ ...FILES })
  const { ledger, commit, write } = work
  const turn = (index) => ledger.beginTurn({ session: 'agent', prompt: PROMPTS[index] })
  await ledger.checkpoint()
  turn(0)
  await commit('Round the total to cents', { 'src/cart.ts': ROUNDED })
  await commit('Merge equal lines', { 'src/cart.ts': MERGED })
  turn(1)
  await commit('Add coupons', {
    'src/coupon.ts': COUPON,
    'test/coupon.test.ts':
      "it('takes ten percent off', () => {\n  expect(applyCoupon(20, 10)).toBe(18)\n})\n",
    '.env': `KEY=${SECRET}\n`,
  })
  write('README.md', '# Shop\n\nMy own notes.\n')
  await ledger.checkpoint()
  turn(2)
  await commit('Drop the price table', { 'src/legacy/prices.ts': null })
  await commit('Rename util, and a new logo', {
    'src/util.ts': null,
    'src/numbers.ts': FILES['src/util.ts'],
    'logo.png': picture([60, 120, 200]),
  })
  // As a write's own check records it, without the wait.
  const message = '"./legacy/prices.ts" no longer resolves; it was src/legacy/prices.ts'
  const findings = [{ file: 'src/checkout.ts', line: 1, message }]
  ledger.verifications.add({
    ...{ batch: 5, provenance: 'write', status: 'failed' },
    ...{ inputs: { 'src/legacy/prices.ts': null }, result: { findings } },
  })
  return work
}

/** A square PNG of one colour. */
function picture(colour: number[], size = 48) {
  const word = (number) => Buffer.from(number.toString(16).padStart(8, '0'), 'hex')
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data])
    return Buffer.concat([word(data.length), body, word(crc32(body))])
  }
  const row = [0, ...Array(size).fill(colour).flat()]
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', Buffer.concat([word(size), word(size), Buffer.of(8, 2, 0, 0, 0)])),
    chunk('IDAT', deflateSync(Buffer.from(Array(size).fill(row).flat()))),
    chunk('IEND', Buffer.of()),
  ])
}
