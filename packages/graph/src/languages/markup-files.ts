import { traitsOf } from '@forge/symbols/languages'

export function isPage(path: string): boolean {
  return traitsOf(path)?.markup === 'page'
}

export function isComponent(path: string): boolean {
  return traitsOf(path)?.markup === 'component'
}

export function isMarkup(path: string): boolean {
  return traitsOf(path)?.markup !== undefined
}
