// What a file is for, as far as its path tells. The rules are the conventions of common toolchains.

/** From the most to the least likely to be what a search is after. */
export const FILE_KINDS = ['source', 'config', 'test', 'example', 'document', 'generated'] as const

export type FileKind = (typeof FILE_KINDS)[number]

/** The first that matches decides. */
const RULES: [FileKind, RegExp][] = [
  [
    'generated',
    /(^|\/)(node_modules|vendor|vendored|_vendor|third[_-]party|dist|_{0,2}generated_{0,2}|__snapshots__|__pycache__|[^/]+\.(dist|egg)-info)\/|[._-](min|bundle|generated|gen|pb|pb2|pb2_grpc|g|designer)\.\w+$|\.(map|snap|lock|sum|svg)$|(^|\/)(package-lock\.json|pnpm-lock\.yaml|npm-shrinkwrap\.json|zz_generated[^/]*)$/i,
  ],
  [
    'test',
    /(^|\/)(tests?|__tests__|specs?|e2e|testdata|(__)?fixtures(__)?|__mocks__|selftests|snapshots|[^/]+\.tests?)\/|[._-](tests?|spec|e2e|unittest)\.\w+$|(^|\/)(test_[^/]*|tests?\.\w+|conftest\.py)$/i,
  ],
  ['test', /[a-z](Tests?|Spec)\.(java|kt|scala|cs|swift|php)$/],
  ['config', /(^|\/)(CMakeLists|requirements[^/]*)\.txt$/i],
  [
    'document',
    /\.(md|mdx|markdown|rst|txt|adoc|org|tex|po)$|(^|\/)(docs?|documentation)\/|(^|\/)(readme|licen[cs]e|copying|notice|changelog|changes|authors|maintainers|credits)(-\w+)?$/i,
  ],
  ['example', /(^|\/)(examples?|samples?|demos?|bench|benches|benchmarks?)\/(?!.*\.(java|kt)$)/i],
  ['config', /\.(json[c5l]?|ya?ml|toml|ini|cfg|conf|xml|csv|tsv|properties|mod)$|(^|\/)\.[^/.]+$/i],
]

/** `path` is relative, with `/`. */
export function kindOf(path: string): FileKind {
  return RULES.find(([, rule]) => rule.test(path))?.[0] ?? 'source'
}
