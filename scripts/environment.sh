# Sourced by `forge` and `test`, which set $repository first.
# Puts a new enough Node on PATH, then installs and builds what is missing or outdated.

toolchain="$repository/.toolchain"

node_is_new_enough() {
  case "$(node --version 2>/dev/null)" in
    v22.19.* | v22.[2-9][0-9].* | v24.[6-9].* | v24.[1-9][0-9].*) return 0 ;;
    v2[5-9].* | v[3-9][0-9].*) return 0 ;;
    *) return 1 ;;
  esac
}

if node_is_new_enough; then
  node=node
else
  node="$toolchain/node/bin/node"
  if [ ! -x "$node" ]; then
    if ! command -v micromamba >/dev/null 2>&1; then
      echo "Forge needs Node 22.19+ or 24.6+. Install it, or install micromamba and run this again." >&2
      exit 2
    fi
    echo "forge: installing Node 24 into $toolchain" >&2
    micromamba create --quiet --yes --prefix "$toolchain/node" --override-channels \
      --channel conda-forge 'nodejs>=24.6,<25' </dev/null >&2
  fi
fi

# A folder's own time changes when a file in it is removed, so `find` sees deletions too.
first_outdated_source() {
  (cd "$repository" && find pnpm-lock.yaml scripts crates/Cargo.* crates/*/Cargo.toml crates/*/src \
    packages/*/src packages/*/package.json packages/*/tsup.config.ts packages/*/queries \
    examples/*/src examples/*/package.json examples/*/tsup.config.ts \
    -newer "$toolchain/built" 2>/dev/null | head -n 1)
}

if [ ! -f "$toolchain/built" ] || [ ! -d "$repository/node_modules" ] ||
  [ ! -f "$repository/examples/cli/dist/forge.js" ] || [ -n "$(first_outdated_source)" ]; then
  "$node" "$repository/scripts/setup.ts" </dev/null >&2
fi
