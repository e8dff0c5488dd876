import { expect, it } from 'vitest'
import { kindOf } from '../src/index.ts'

it.each(
  Object.entries({
    source: ['src/latest.ts', 'flask/testing.py', 'src/com/example/Contest.java', 'Makefile'],
    config: ['package.json', '.editorconfig', 'CMakeLists.txt'],
    test: ['a.spec.ts', 'x_test.go', 'pkg/test_x.py', 'Tests/a.cs', 'CartTest.java', 'test/a.md'],
    example: ['examples/basic/main.go'],
    document: ['notes/retry.MD', 'docs/conf.py', 'LICENSE'],
    generated: ['a.min.js', 'api.pb.go', 'pnpm-lock.yaml', 'vendor/x/y_test.go'],
  }),
)('knows %s by its path', (kind, paths) => {
  expect(paths.map(kindOf)).toEqual(paths.map(() => kind))
})
