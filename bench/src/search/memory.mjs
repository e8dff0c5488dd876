// The built library in a process of its own, which runs the queries that it is sent.
// It is JavaScript because stripping types would add 25 MB to what is measured.
import { Search } from '@forge/search'

const search = new Search({ root: process.argv[2] })

process.on('message', async ([method, ...args]) => {
  await search[method](...args)
  process.send(search.status())
})
