// Text that must stay text inside a pattern.

/** For JavaScript's expressions, with any flags, and for ripgrep's. */
export const escapeRegex = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')

export const escapeGlob = (text: string) => text.replace(/[*?[\]{}\\]/g, '\\$&')
