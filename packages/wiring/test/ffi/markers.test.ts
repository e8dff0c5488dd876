import { describe, expect, it } from 'vitest'
import { ffiDeclarations } from '../../src/index.ts'
import { graphOf } from '../electron/support.ts'

async function markersOf(path, source) {
  const graph = await graphOf({
    [path]: source,
    [`crlf/${path}`]: `\ufeff${source.replaceAll('\n', '\r\n')}`,
  })
  const [plain, saved] = [path, `crlf/${path}`].map((file) =>
    ffiDeclarations(graph, file).map(({ line, kind, name, symbol, abi }) =>
      [line, kind, name, symbol, abi].filter(Boolean).join(' '),
    ),
  )
  expect(saved).toEqual(plain)
  return plain
}

describe('FFI markers', () => {
  it('in Rust', async () => {
    const source = `#[no_mangle]
/// Adds; really.
pub extern "C" fn add(text: &'static str) {}
#[unsafe(export_name = "renamed")]
pub static COUNT: u8 = 0;
unsafe extern "system" {
    #[link_name = "GetTickCount"]
    pub safe fn ticks() -> u32;
    fn plain(callback: extern "C" fn(u8));
}
// #[no_mangle] fn commented() {}
const TEXT: &str = r#"#[no_mangle] " fn quoted() {}"#;
extern "C" fn callback() {}`
    expect(await markersOf('lib.rs', source)).toEqual([
      '3 export add C',
      '5 export renamed COUNT',
      '8 import GetTickCount ticks system',
      '9 import plain system',
    ])
  })

  it('in C and C++', async () => {
    const source = `#define API __declspec(dllexport)
#ifdef __cplusplus
extern "C" {
#endif
typedef struct { int (*field)(void); } shape;
RESULT(int) declared(void (*callback)(int)) NONNULL(1);
extern int counter;
static int hidden(void) { return inner(); }
#ifdef __cplusplus
}
#endif
int mangled() { return 0; }
namespace n { extern "C" void single() {} }
API int by_macro(void);
__declspec(dllexport) int __stdcall direct(int a) { return a; }
/* extern "C" void commented(); */
NODE_API_MODULE(addon, Init)`
    expect(await markersOf('a.cpp', source)).toEqual([
      '6 declaration declared C',
      '7 declaration counter C',
      '13 export single C',
      '14 export by_macro',
      '15 export direct',
      '17 registration addon Init',
    ])
  })

  it('in prototypes that are wrapped in macros', async () => {
    const source = `extern "C" {
EXTERN int CALL inflate OF((int flush));
int CONVENTION(compress) (int level);
int MD5(void);
void (*hook)(int);
GENERATE(1, other, (void));
}`
    const names = (await markersOf('a.h', source)).map((row) => row.split(' ')[2])
    expect(names).toEqual(['inflate', 'compress', 'MD5', 'hook'])
  })

  it('in Go, only directly above the function', async () => {
    const source =
      'package main\nimport "C"\n//export Near\nfunc Near() {}\n//export Far\n\nfunc Far() {}\nvar text = `\n//export Quoted\nfunc Quoted() {}`\n'
    expect(await markersOf('main.go', source)).toEqual(['4 export Near C'])
  })
})
