import { Ledger } from '@forge/ledger'
import { expect, it, onTestFinished } from 'vitest'
import { scratchProgram } from './support.ts'

const posingAs = (version) => `Object.defineProperty(process.versions,'node',{value:'${version}'})`

it.each([
  ['20.20.0', 2],
  ['22.18.0', 2],
  ['22.19.0', 0],
  ['23.11.0', 2],
  ['24.5.0', 2],
  ['24.10.0', 0],
])('on Node %s the program exits with %i', (version, exitCode) => {
  const NODE_OPTIONS = `--import="data:text/javascript,${posingAs(version)}"`
  const { status, stderr } = scratchProgram({}, { NODE_OPTIONS }).run(['--version'])
  expect([status, stderr.includes('22.19+ or 24.6+')]).toEqual([exitCode, exitCode === 2])
})

it('opens no ledger on a Node that would take it for damaged', () => {
  const { root, dataDir } = scratchProgram()
  const pose = (value) => void Object.defineProperty(process.versions, 'node', { value })
  const real = process.versions.node
  onTestFinished(() => pose(real))
  pose('24.5.0')
  expect(() => new Ledger({ root, dataDir })).toThrow('24.6+')
})
