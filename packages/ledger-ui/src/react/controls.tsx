import {
  type ComponentProps,
  type ComponentType,
  type KeyboardEvent,
  type ReactNode,
  useId,
} from 'react'
import { useEnvironment, useText } from './environment.tsx'
import type { MessageKey } from './messages/index.ts'

export type ButtonProps = Omit<ComponentProps<'button'>, 'ref'> & {
  variant?: 'primary' | 'outline' | 'ghost'
}

export type InputProps = Omit<ComponentProps<'input'>, 'ref'>

export interface Controls {
  Button: ComponentType<ButtonProps>
  Input: ComponentType<InputProps>
}

export function Button({ variant = 'outline', type = 'button', ...props }: ButtonProps) {
  const HostButton = useEnvironment().controls?.Button
  if (HostButton) return <HostButton variant={variant} type={type} {...props} />
  return <button className={`button ${variant}`} type={type} {...props} />
}

interface ValueProps<Value> {
  label: string
  value: Value | undefined
  onChange(value: Value): void
}

function Field({ label, children }: { label: string; children(id: string): ReactNode }) {
  const id = useId()
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children(id)}
    </div>
  )
}

export function TextField({
  label,
  value = '',
  onChange,
  ...rest
}: ValueProps<string> & Omit<InputProps, 'onChange'>) {
  const HostInput = useEnvironment().controls?.Input
  const props: InputProps = {
    value,
    onChange: (event) => onChange(event.target.value),
    autoComplete: 'off',
    ...rest,
  }
  return (
    <Field label={label}>
      {(id) =>
        HostInput ? (
          <HostInput id={id} {...props} />
        ) : (
          <input id={id} className="input" {...props} />
        )
      }
    </Field>
  )
}

export function TextArea({ label, value = '', onChange }: ValueProps<string>) {
  return (
    <Field label={label}>
      {(id) => (
        <textarea
          id={id}
          className="input"
          rows={3}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  )
}

type Options<Value> = readonly (readonly [value: Value, text: string])[]

type ChoiceProps<Value> = ValueProps<Value> & { options: Options<Value> }

/** Options whose values are also the keys of their texts. */
export function useOptions<Value extends MessageKey>(values: readonly Value[]): Options<Value> {
  const t = useText()
  return values.map((value) => [value, t(value)])
}

export function Select<Value extends string>({
  label,
  value,
  onChange,
  options,
  id,
}: ChoiceProps<Value> & { id?: string }) {
  return (
    <select
      id={id}
      className="input"
      aria-label={label}
      value={value ?? ''}
      onChange={(event) => onChange(event.target.value as Value)}
    >
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  )
}

export function SelectField<Value extends string>(props: ChoiceProps<Value>) {
  return <Field label={props.label}>{(id) => <Select id={id} {...props} />}</Field>
}

export function Checkbox({
  label,
  value = false,
  onChange,
  disabled,
}: ValueProps<boolean> & { disabled?: boolean }) {
  return (
    <label className="checkbox">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span>{label}</span>
    </label>
  )
}

/** One stop for Tab; the arrow keys move within it. */
export function SegmentedTabs<Value extends string>({
  label,
  value,
  onChange,
  options,
}: ChoiceProps<Value>) {
  function move(event: KeyboardEvent<HTMLElement>, from: number): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key]
    if (step === undefined) return
    event.preventDefault()
    const tabs = event.currentTarget.parentElement?.querySelectorAll('button')
    const next = tabs?.[(from + step + options.length) % options.length]
    next?.focus()
    next?.click()
  }
  return (
    <div className="segments" role="tablist" aria-label={label}>
      {options.map(([option, text], index) => (
        <button
          key={option}
          type="button"
          role="tab"
          aria-selected={option === value}
          tabIndex={option === value ? 0 : -1}
          onClick={() => onChange(option)}
          onKeyDown={(event) => move(event, index)}
        >
          {text}
        </button>
      ))}
    </div>
  )
}

export function Form({
  onSubmit,
  onEscape,
  children,
  className = 'stack',
}: {
  onSubmit(): unknown
  onEscape?(): unknown
  children: ReactNode
  className?: string
}) {
  return (
    <form
      className={className}
      onKeyDown={(event) => event.key === 'Escape' && onEscape?.()}
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit()
      }}
    >
      {children}
    </form>
  )
}
