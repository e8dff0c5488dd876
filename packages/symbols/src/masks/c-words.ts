// What the C mask knows about single words.
import type { Token } from './c-tokens.ts'

const words = (list: string) => new Set(list.trim().split(/\s+/))

export const PRIMITIVES = words(
  'void char short int long float double signed unsigned bool _Bool __int128',
)

export const TYPE_KEYWORDS = words('struct union enum class')

/** These may stand beside a type and a name without being either. */
export const QUALIFIERS = words(`
  const volatile static extern inline register typedef restrict __restrict __restrict__ _Atomic
  _Noreturn _Thread_local thread_local __thread __inline __inline__ __extension__ constexpr
  consteval constinit virtual explicit friend mutable typename final override noexcept
`)

/** Words that start or join statements and expressions. */
export const KEYWORDS = words(`
  if else for while do switch case default goto return sizeof typeof __typeof__ __typeof alignof
  _Alignof __alignof__ alignas _Alignas asm __asm__ __asm static_assert _Static_assert _Generic
  offsetof decltype new delete throw try catch operator template namespace using public private
  protected requires concept co_await co_return co_yield and or not export import module
`)

const RESERVED = new Set([...PRIMITIVES, ...TYPE_KEYWORDS, ...QUALIFIERS, ...KEYWORDS])

/** Annotations that are common enough, or odd enough in shape, to be known by name. */
const ANNOTATION = new RegExp(
  `^(?:${[
    '__(?:init|exit|meminit|net_init|net_exit)(?:data|const)?',
    '__(?:user|iomem|rcu|percpu|force|bitwise|packed|weak|cold|pure|used|visible|noreturn)',
    '__(?:read_mostly|ro_after_init|always_inline|maybe_unused|always_unused|must_check)',
    '_+cacheline_\\w+|__randomize_layout|__attribute_const__',
    '__(?:global|device|host|shared|constant|managed|forceinline|noinline|grid_constant)__',
    'asmlinkage|noinline(?:_for_stack)?|notrace|noinstr|nokprobe_inline',
  ].join('|')})$`,
)

const ANNOTATION_WITH_ARGUMENTS =
  /^(?:__(?:attribute|attribute__|declspec|aligned|section|printf|scanf|alloc_size|counted_by|acquires|releases|must_hold|launch_bounds__|align__|cluster_dims__)|\w*GUARDED_BY_?|SEC)$/

export const isAnnotation = (word: string) => ANNOTATION.test(word)

export const isAnnotationCall = (word: string) => ANNOTATION_WITH_ARGUMENTS.test(word)

/** By convention, `__name` and `NAME` are macros, except for the likes of `__u32` and `__pid_t`. */
export function looksLikeMacro(word: string): boolean {
  return /^(?:__(?![us]\d|[lb]e\d|w?sum|.*_t$)|_*[A-Z][A-Z\d_]{2,}$)/.test(word)
}

export function isName({ isWord, text }: Token): boolean {
  return isWord && !RESERVED.has(text)
}
