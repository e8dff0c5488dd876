// Changes after which a search that keeps anything could be stale.
import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { join } from 'node:path'

export const FILES = {
  '.gitignore': 'out\n',
  'src/a.ts': 'old text\n',
  'src/deep/b.ts': 'old text\n',
  'lib/a.ts': 'new text\n',
  'out/c.js': 'new text\n',
}

function git(cwd, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid']
  execFileSync('git', [...identity, ...args], { cwd, stdio: 'ignore' })
}

/** Each has what to do before the search opens, the change, and the files that it touches. */
export const CHANGES = {
  'a same-size rewrite with the old mtime': {
    before: ({ at }) => fs.utimesSync(at('src/a.ts'), 5, 5),
    change({ at, write }) {
      write('src/a.ts', 'new text\n')
      fs.utimesSync(at('src/a.ts'), 5, 5)
    },
    touched: ['src/a.ts'],
  },
  'a renamed folder, then a write inside it': {
    change({ at, write }) {
      fs.renameSync(at('src'), at('moved'))
      write('moved/deep/b.ts', 'new text\n')
    },
    touched: ['moved/a.ts', 'moved/deep/b.ts', 'src/a.ts', 'src/deep/b.ts'],
  },
  'two folders that swap names': {
    change({ at }) {
      fs.renameSync(at('src'), at('spare'))
      fs.renameSync(at('lib'), at('src'))
      fs.renameSync(at('spare'), at('lib'))
    },
    touched: ['lib/a.ts', 'lib/deep/b.ts', 'src/a.ts', 'src/deep/b.ts'],
  },
  'a new nested folder': {
    change: ({ write }) => write('x/y/z/new.ts', 'new text\n'),
    touched: ['x/y/z/new.ts'],
  },
  'a file that becomes a folder': {
    change({ at, write }) {
      fs.rmSync(at('src/a.ts'))
      write('src/a.ts/inner.ts', 'new text\n')
    },
    touched: ['src/a.ts', 'src/a.ts/inner.ts'],
  },
  'an edited .gitignore': {
    change: ({ write }) => write('.gitignore', 'lib\n'),
    touched: ['.gitignore', 'lib/a.ts', 'out/c.js'],
  },
  'a new ignore file above the root': {
    change: ({ base }) => fs.writeFileSync(join(base, '.ignore'), 'lib\n'),
    touched: ['lib/a.ts'],
  },
  'an edit to what a linked .gitignore points at': {
    before({ base, at }) {
      fs.writeFileSync(join(base, 'rules'), '')
      fs.symlinkSync(join(base, 'rules'), at('lib/.gitignore'))
    },
    change: ({ base }) => fs.writeFileSync(join(base, 'rules'), '*.ts\n'),
    touched: ['lib/a.ts'],
  },
  'edited excludes in .git': {
    before: ({ root }) => git(root, 'init'),
    change: ({ write }) => write('.git/info/exclude', 'lib\n'),
    touched: ['lib/a.ts'],
  },
  'a branch switch': {
    before({ root, write }) {
      git(root, 'init')
      write('other/only.ts', 'new text\n')
      git(root, 'add', '--all')
      git(root, 'commit', '--message=first')
      git(root, 'switch', '--create', 'second')
      git(root, 'rm', '-r', 'other')
      git(root, 'commit', '--message=second')
    },
    change: ({ root }) => git(root, 'switch', '-'),
    touched: ['other/only.ts'],
  },
  'a write through a hard link outside the root': {
    before: ({ base, at }) => fs.linkSync(at('src/a.ts'), join(base, 'twin')),
    change: ({ base }) => fs.appendFileSync(join(base, 'twin'), 'new text\n'),
    touched: ['src/a.ts'],
  },
  'a write through a new hard link outside the root': {
    change({ base, at }) {
      fs.linkSync(at('src/a.ts'), join(base, 'twin'))
      fs.appendFileSync(join(base, 'twin'), 'new text\n')
    },
    touched: ['src/a.ts'],
  },
  'a write through a hard link that is gone again': {
    change({ base, at }) {
      fs.linkSync(at('src/a.ts'), join(base, 'twin'))
      fs.appendFileSync(join(base, 'twin'), 'new text\n')
      fs.rmSync(join(base, 'twin'))
    },
    touched: ['src/a.ts'],
  },
  'a write through a new hard link': {
    change({ at }) {
      fs.linkSync(at('src/a.ts'), at('twin.ts'))
      fs.appendFileSync(at('twin.ts'), 'new text\n')
    },
    touched: ['src/a.ts', 'twin.ts'],
  },
  'another folder in the place of the root': {
    change({ base, root, write }) {
      fs.renameSync(root, join(base, 'old'))
      write('src/a.ts', 'new text\n')
    },
    touched: ['.gitignore', 'lib/a.ts', 'src/a.ts', 'src/deep/b.ts'],
  },
  'a write after the event queue has overflowed': {
    change({ at, write }) {
      const limitFile = '/proc/sys/fs/inotify/max_queued_events'
      const limit = fs.existsSync(limitFile) ? Number(fs.readFileSync(limitFile, 'utf8')) : 0
      // Events that alternate are not merged.
      for (let event = 0; event <= limit; event++) {
        fs.utimesSync(at(event % 2 ? 'src/a.ts' : 'lib/a.ts'), event, event)
      }
      write('src/deep/b.ts', 'new text\n')
    },
    touched: ['src/deep/b.ts'],
  },
}
