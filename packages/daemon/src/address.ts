// A folder's process is found in the owner-only `run` folder of the data folder. So a sandbox that
// cannot write there can neither start a process that others would use, nor pose as one.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { connect, type Server, type Socket } from 'node:net'
import { basename, dirname, join } from 'node:path'
import { crc32 } from 'node:zlib'

export interface Place {
  dataDir: string
  /** The real path of the folder that the process serves. */
  folder: string
}

const IS_WINDOWS = process.platform === 'win32'
const LONGEST_ADDRESS = 100

export function fileOf({ dataDir, folder }: Place, kind: 'sock' | 'lock' | 'pid' | 'stop'): string {
  return join(dataDir, 'run', `${crc32(folder).toString(16).padStart(8, '0')}.${kind}`)
}

/** Throws unless this user alone can use the folder of sockets. */
export function prepareFolder(place: Place): string {
  const folder = dirname(fileOf(place, 'sock'))
  // Under `sudo`, a folder of root's would lock out the data folder's owner.
  if (fs.existsSync(place.dataDir)) assertOwned(place.dataDir)
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
  assertOwned(folder)
  fs.chmodSync(folder, 0o700)
  return folder
}

function assertOwned(path: string): void {
  const { uid } = fs.statSync(path)
  if (!IS_WINDOWS && uid !== process.geteuid?.()) throw new Error(`${path} is another user's`)
}

/** `undefined` if no process of this user listens there. */
export async function connectTo(place: Place): Promise<Socket | undefined> {
  const file = fileOf(place, 'sock')
  try {
    assertOwned(file)
    const socket = IS_WINDOWS ? connect(fs.readFileSync(file, 'utf8')) : byShortName(file, connect)
    await once(socket, 'connect')
    // A failure also closes the socket, and that is what its users wait for.
    return socket.on('error', () => undefined)
  } catch {
    return undefined
  }
}

/** Takes the address in one rename, from whatever a dead process has left there. */
export async function listenAt(place: Place, server: Server): Promise<void> {
  const file = fileOf(place, 'sock')
  const fresh = `${file}.${process.pid}`
  fs.rmSync(fresh, { force: true })
  if (IS_WINDOWS) {
    // Anyone may take a pipe's name first, so it is not one that can be foreseen.
    const pipe = `\\\\.\\pipe\\forge-${randomUUID()}`
    await once(server.listen(pipe), 'listening')
    fs.writeFileSync(fresh, pipe)
  } else {
    await once(
      byShortName(fresh, (name) => server.listen(name)),
      'listening',
    )
    fs.chmodSync(fresh, 0o600)
  }
  fs.renameSync(fresh, file)
}

/** A socket's address holds about a hundred bytes. Node binds and connects before it returns. */
function byShortName<Result>(file: string, use: (name: string) => Result): Result {
  if (Buffer.byteLength(file) <= LONGEST_ADDRESS) return use(file)
  const here = process.cwd()
  process.chdir(dirname(file))
  try {
    return use(`./${basename(file)}`)
  } finally {
    process.chdir(here)
  }
}

/** Differs once the path names another file, even one that was given the same inode. */
export function identityOf(path: string): string | undefined {
  try {
    const { dev, ino, birthtimeNs } = fs.statSync(path, { bigint: true })
    // NTFS never gives a number out again, and under wine a birth time moves.
    return `${dev}:${ino}:${IS_WINDOWS ? '' : birthtimeNs}`
  } catch {
    return undefined
  }
}
