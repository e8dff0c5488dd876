packages:
  - packages/*
  - examples/*
  - bench

allowBuilds:
  esbuild: true
  # Only the .wasm files of the grammar packages are used.
  "@tree-sitter-grammars/tree-sitter-kotlin": false
  "@tree-sitter-grammars/tree-sitter-lua": false
  "@tree-sitter-grammars/tree-sitter-toml": false
  "@tree-sitter-grammars/tree-sitter-yaml": false
  "@tree-sitter-grammars/tree-sitter-zig": false
  tree-sitter-bash: false
  tree-sitter-c: false
  tree-sitter-c-sharp: false
  tree-sitter-cpp: false
  tree-sitter-dart-orchard: false
  tree-sitter-elixir: false
  tree-sitter-go: false
  tree-sitter-java-orchard: false
  tree-sitter-javascript: false
  tree-sitter-json: false
  tree-sitter-php: false
  tree-sitter-python: false
  tree-sitter-ruby: false
  tree-sitter-rust: false
  tree-sitter-scala: false
  tree-sitter-typescript: false

# The scripts install when the lockfile changes; a check before every command only costs time.
verifyDepsBeforeRun: false

overrides:
  # This peer only tells DSH which of its releases the plugin fits. The tests install their own host.
  forge-dsh>@deepseek-ai/dsh-tools: "-"
  # Neither is needed for a grammar's .wasm file.
  tree-sitter-elixir>tree-sitter: "-"
  "@tree-sitter-grammars/tree-sitter-kotlin>npm-check-updates": "-"
