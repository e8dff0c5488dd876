import iconv from 'iconv-lite'
import { expect, it } from 'vitest'
import { decode, decodeChunks, decodeExactly, LineIndex, PlainText } from '../src/index.ts'

const TEXT = 'a\u{1f600}\r\nbé\rc\n\ufeffd'

it.each(['utf-8', 'utf-16le', 'utf-16be', 'utf-32le', 'utf-32be'])(
  'reads %s whole, in pieces, and back to the same bytes',
  async (encoding) => {
    const bytes = iconv.encode(`\ufeff${TEXT}`, encoding, { addBOM: false })
    expect(decode(bytes)).toBe(TEXT)

    async function* pieces() {
      for (let at = 0; at < bytes.length; at += 5) yield bytes.subarray(at, at + 5)
    }
    expect((await Array.fromAsync(decodeChunks(pieces()))).join('')).toBe(TEXT)

    const exact = await decodeExactly(bytes, 'a.txt')
    expect([exact.encoding, exact.encode(exact.text)]).toEqual([encoding, bytes])
  },
)

it('refuses what would not come back', async () => {
  const latin = Buffer.from('café', 'latin1')
  await expect(decodeExactly(latin, 'a')).rejects.toMatchObject({ code: 'WRONG_ENCODING' })
  await expect(decodeExactly(latin, 'a', 'hex')).rejects.toMatchObject({ code: 'UNKNOWN_ENCODING' })
  const { encode } = await decodeExactly(latin, 'a', 'windows-1252')
  expect(() => encode('日')).toThrow('cannot hold "日"')
})

it('agrees with splitting, for every short mix of line ends', () => {
  for (let seed = 0; seed < 3 ** 6; seed++) {
    const text = [...seed.toString(3)].map((digit) => 'x\r\n'[digit]).join('')
    const lines = text.split(/\r\n?|\n/)
    const index = new LineIndex(text)
    expect(lines.map((_, at) => index.textOf(at + 1))).toEqual(lines)
    expect(new LineIndex(text).lineOf(text.length)).toBe(lines.length)

    const plain = new PlainText(`\ufeff${text}`)
    expect(plain.text).toBe(lines.join('\n'))
    for (let at = 0; at <= plain.text.length; at++) {
      expect(plain.fromOriginal(plain.toOriginal(at))).toBe(at)
    }
  }
})
