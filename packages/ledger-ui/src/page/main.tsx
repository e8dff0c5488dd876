// The page that `forge ui` serves.
import { type ReactNode, useEffect, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { Select, useOptions } from '../react/controls.tsx'
import { useText } from '../react/environment.tsx'
import { createClient, ForgeRoot, LedgerPanel, languageOf } from '../react/index.ts'
import { Progress } from '../react/parts.tsx'
import { useReply } from '../react/requests.ts'
import { usePlace } from './address.ts'
import './page.css'

const LANGUAGES = [
  ['en', 'English'],
  ['zh-CN', '简体中文'],
] as const

const token = new URLSearchParams(location.search).get('token')
const client = createClient({ authorization: `Bearer ${token}` })

function Page() {
  const [tag, setTag] = usePreference('language', navigator.language)
  const language = languageOf(tag)
  return (
    <ForgeRoot client={client} language={language}>
      <Home>
        <Preferences language={language} onLanguage={setTag} />
      </Home>
    </ForgeRoot>
  )
}

/** The server lists the workspace that it was started in first. */
function Home({ children }: { children: ReactNode }) {
  const loaded = useReply<{ workspaces: string[] }>('/forge-workspaces')
  const [place, navigate] = usePlace(loaded.data?.workspaces[0] ?? '')
  const name = place.workspace.split(/[\\/]/).at(-1)
  useEffect(() => {
    document.title = [place.batch && `#${place.batch}`, name, 'Forge'].filter(Boolean).join(' · ')
  }, [place.batch, name])
  return (
    <>
      <header className="masthead">
        <h1>Forge</h1>
        <span className="dim grow" title={place.workspace}>
          {name}
        </span>
        {children}
      </header>
      <main>
        {loaded.data ? (
          <LedgerPanel place={place} onNavigate={navigate} />
        ) : (
          <Progress of={loaded} />
        )}
      </main>
    </>
  )
}

function Preferences({
  language,
  onLanguage,
}: {
  language: string
  onLanguage(tag: string): void
}) {
  const t = useText()
  const [theme, setTheme] = usePreference('theme', 'system')
  const themes = useOptions(['system', 'light', 'dark'])
  useEffect(() => {
    document.documentElement.dataset.theme = theme
    document.documentElement.lang = language
  }, [theme, language])
  return (
    <>
      <Select label={t('theme')} options={themes} value={theme} onChange={setTheme} />
      <Select label={t('language')} options={LANGUAGES} value={language} onChange={onLanguage} />
    </>
  )
}

function usePreference(name: string, usual: string) {
  const key = `forge.${name}`
  const [value, setValue] = useState(localStorage.getItem(key) ?? usual)
  function choose(next: string): void {
    localStorage.setItem(key, next)
    setValue(next)
  }
  return [value, choose] as const
}

createRoot(document.getElementById('page') as HTMLElement).render(<Page />)
