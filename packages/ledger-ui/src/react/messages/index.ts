import { english } from './en.ts'
import { chinese } from './zh.ts'

export type Language = 'en' | 'zh-CN'

export type MessageKey = keyof typeof english

/** Fills each `{name}` of a message. `n` also chooses between the forms `one|other`. */
export type Translate = (key: MessageKey, values?: Record<string, string | number>) => string

/** The language for a tag such as `navigator.language`. */
export function languageOf(tag: string): Language {
  return /^zh\b/i.test(tag) ? 'zh-CN' : 'en'
}

export function translator(language: Language): Translate {
  const messages = language === 'en' ? english : chinese
  return (key, values = {}) => {
    const [one = '', other = one] = messages[key].split('|')
    return (values.n === 1 ? one : other).replace(/\{(\w+)\}/g, (_, name) =>
      name === 'id' ? String(values.id) : (values[name]?.toLocaleString(language) ?? ''),
    )
  }
}
