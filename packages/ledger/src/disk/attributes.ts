// Extended attributes, which on Linux hold the ACL too. A file that is replaced by a rename would
// lose them, and take its folder's default ACL instead.
import { createRequire } from 'node:module'

let library: typeof import('@napi-rs/xattr') | undefined

/** Gives `copy` the attributes of `original`, and no others. False if that was refused. */
export function copyAttributes(original: string, copy: string): boolean {
  if (process.platform === 'win32') return true
  library ??= createRequire(import.meta.url)('@napi-rs/xattr') as NonNullable<typeof library>
  const { getAttributeSync, removeAttributeSync, setAttributeSync } = library
  const wanted = namesOn(original)
  try {
    for (const name of namesOn(copy)) if (!wanted.includes(name)) removeAttributeSync(copy, name)
    for (const name of wanted) {
      const value = getAttributeSync(original, name)
      if (value && !getAttributeSync(copy, name)?.equals(value)) setAttributeSync(copy, name, value)
    }
    return true
  } catch {
    return false
  }
}

function namesOn(path: string): string[] {
  try {
    return library?.listAttributesSync(path) ?? []
  } catch {
    // The file system has no attributes.
    return []
  }
}
