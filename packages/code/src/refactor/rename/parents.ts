// What the most inherited types of a standard library may call on their heirs.

const COLLECTION =
  'iterator spliterator forEach size isEmpty contains containsAll add addAll remove removeAll removeIf retainAll clear toArray stream'
const LIST = `${COLLECTION} get set indexOf lastIndexOf listIterator subList sort replaceAll removeRange`

/** A pattern for the parents' names, and their methods. */
const KNOWN: Record<string, Record<string, string>> = {
  java: {
    'Object|Serializable|Cloneable|RandomAccess': '',
    'Runnable|TimerTask': 'run cancel',
    Callable: 'call',
    '(Auto)?Closeable': 'close',
    Flushable: 'flush',
    Appendable: 'append',
    Comparable: 'compareTo',
    Comparator: 'compare reversed thenComparing',
    Iterable: 'iterator spliterator forEach',
    Iterator: 'hasNext next remove forEachRemaining',
    Enumeration: 'hasMoreElements nextElement',
    CharSequence: 'length charAt subSequence isEmpty chars codePoints',
    Externalizable: 'readExternal writeExternal',
    InvocationHandler: 'invoke',
    '(Bi)?Function|(Un|Bin)aryOperator': 'apply andThen compose',
    '(Bi)?Consumer': 'accept andThen',
    '(Bi)?Predicate': 'test and or negate',
    Supplier: 'get',
    'Throwable|Error|(Runtime|IO|IllegalArgument|IllegalState)?Exception':
      'getMessage getLocalizedMessage getCause initCause fillInStackTrace printStackTrace getStackTrace',
    Number: 'intValue longValue floatValue doubleValue byteValue shortValue',
    '(Filter)?(InputStream|Reader)': 'read ready skip available mark markSupported reset close',
    '(Filter)?(OutputStream|Writer)': 'write append flush close',
    '(Abstract)?(Collection|Set)': COLLECTION,
    '(Abstract|Array)?List': LIST,
    '(Abstract|Hash)?Map':
      'size isEmpty containsKey containsValue get getOrDefault put putAll putIfAbsent remove replace clear keySet values entrySet forEach compute computeIfAbsent computeIfPresent merge',
    Entry: 'getKey getValue setValue',
    ParameterizedType: 'getActualTypeArguments getRawType getOwnerType getTypeName',
    GenericArrayType: 'getGenericComponentType getTypeName',
    WildcardType: 'getUpperBounds getLowerBounds getTypeName',
  },
  python: {
    'object|ABC|Generic|Protocol': '',
    '(Base)?Exception|(Value|Type|Key|Index|Lookup|Runtime|Attribute|NotImplemented)Error|\\w*Warning':
      'with_traceback add_note',
    'dict|Dict|(Mutable)?Mapping|OrderedDict|defaultdict|UserDict':
      'keys values items get pop popitem update setdefault clear copy fromkeys move_to_end',
    'list|List|(Mutable)?Sequence|UserList':
      'append extend insert pop remove clear index count sort reverse copy',
    '(Int|Str)?(Enum|Flag)': '_missing_ _generate_next_value_ name value',
    'str|bytes': 'join split strip lower upper format replace encode decode startswith endswith',
    'int|float|tuple|NamedTuple|TypedDict': 'index count _asdict _replace',
  },
}

/** Undefined for a parent that is not known. */
export function methodsOf(modules: string, parent: string): string[] | undefined {
  const known = Object.entries(KNOWN[modules] ?? {})
  return known.find(([names]) => new RegExp(`^(?:${names})$`).test(parent))?.[1].split(' ')
}
