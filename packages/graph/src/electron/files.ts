import { isMarkup } from '../languages/markup-files.ts'

const SCRIPT = /\.[cm]?[jt]sx?$/i
const DECLARATION_FILE = /\.d\.[cm]?ts$/i

/** Whether the file can hold JavaScript that runs. */
export function holdsScripts(path: string): boolean {
  return (SCRIPT.test(path) && !DECLARATION_FILE.test(path)) || isMarkup(path)
}
