// What Forge is for, through the built program, with nothing that only one system has.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { CLIENTS, eventually, sharingProgram } from './support.ts'

const FILES = {
  'tsconfig.json': '{ "compilerOptions": { "strict": true } }\n',
  'src/shop cart/cart.ts':
    'export class Cart {\r\n  total(): number {\r\n    return 80\r\n  }\r\n}\r\n',
  'src/pay.ts':
    "import { Cart } from './shop cart/cart'\nexport const due = [new Cart()].map((one) => one.total())\n",
}
const CART = 'src/shop cart/cart.ts'

it.each([
  ['the addon and the background process', {}],
  ['neither', { FORGE_INDEXER: '0', FORGE_DAEMON: '0' }],
])('finds, edits, renames, runs and undoes, with %s', async (_, more) => {
  const variables = { FORGE_TYPES: '1', ...more }
  const program = sharingProgram(FILES, { client: CLIENTS.node, variables })
  const forge = (...args) => {
    const { status, stdout, stderr } = program.run(args)
    expect(status, `${args.join(' ')}: ${stdout}${stderr}`).toBe(0)
    return stdout
  }
  const isShared = !more.FORGE_DAEMON
  const pid = isShared && (await program.up())

  expect(forge('status')).toContain(`Native search: ${isShared ? 'on' : 'off'}`)
  expect(forge('find', 'crat.ts')).toContain(CART)
  expect(forge('grep', '-l', 'return 80').trim()).toBe(CART)
  expect(forge('read', `${CART}#Cart.total`)).toContain('return 80')

  forge('edit', join('src', 'shop cart', 'cart.ts'), '--find', '80', '--replace-with', '90')
  expect(forge('grep', '-l', 'return 90').trim()).toBe(CART)
  // Only the language server knows what `one` is.
  forge('rename', 'Cart.total', 'sum')
  forge('mv', CART, 'src/model/basket.ts')
  expect(program.read('src/pay.ts')).toBe(
    FILES['src/pay.ts'].replace('total', 'sum').replace('shop cart/cart', 'model/basket'),
  )
  expect(program.read('src/model/basket.ts')).toBe(
    FILES[CART].replace('80', '90').replace('total', 'sum'),
  )

  const command = "fs.rmSync('src', { recursive: true }), fs.writeFileSync('made', '')"
  forge('run', '--', process.execPath, '--eval', command)
  expect(program.run(['grep', 'Cart']).status).toBe(1)

  for (const batch of ['4', '3', '2', '1']) forge('undo', batch, '--yes')
  for (const [file, text] of Object.entries(FILES)) expect(program.read(file)).toBe(text)
  expect(readdirSync(program.root).sort()).toEqual(['.git', 'src', 'tsconfig.json'])
  expect(forge('grep', '-l', 'return 80').trim()).toBe(CART)

  if (!isShared) return
  const status = await program.status()
  expect([status.pid, status.calls > 5]).toEqual([pid, true])
  forge('stop')
  await eventually(async () => expect(await program.status()).toBe('absent'))
})
