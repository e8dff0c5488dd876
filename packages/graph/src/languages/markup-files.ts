import { extensionOf } from '../paths.ts'

export const PAGES = ['.html', '.htm']
export const COMPONENTS = ['.vue', '.svelte']

export function isPage(path: string): boolean {
  return PAGES.includes(extensionOf(path))
}

export function isComponent(path: string): boolean {
  return COMPONENTS.includes(extensionOf(path))
}

export function isMarkup(path: string): boolean {
  return isPage(path) || isComponent(path)
}
