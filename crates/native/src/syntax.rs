//! Bindings for `forge-syntax`. `packages/native/src/syntax.ts` declares them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use forge_syntax::{Failure, PatternSearch, Pool, Script};
use napi::bindgen_prelude::{Object, ToNapiValue, Uint32Array, Utf16String};
use napi::{Env, Error, Result};
use napi_derive::napi;

/// The tree of such a text takes tens of megabytes in small blocks, which glibc would keep.
const HUGE_UNITS: usize = 500_000;

#[napi(object, object_from_js = false)]
pub struct PackedParse {
    pub capture_names: Vec<String>,
    pub matches: Uint32Array,
    pub errors: Uint32Array,
    pub missing: Vec<String>,
}

#[napi(object, object_from_js = false)]
pub struct Excerpt {
    pub text: String,
    pub resumes: Vec<Vec<u32>>,
}

#[napi(object)]
pub struct ScriptSource {
    pub syntax: String,
    pub file: Option<String>,
    pub text: Option<String>,
}

#[napi(object)]
pub struct PatternRequest {
    pub code: String,
    pub context: Vec<String>,
    pub names: Vec<String>,
}

#[napi]
pub struct SyntaxPool(Pool);

#[napi]
impl SyntaxPool {
    #[napi(constructor)]
    pub fn new(threads: u32) -> Result<Self> {
        Pool::new(threads as usize).map(Self).map_err(reason)
    }

    #[napi]
    pub fn parse<'env>(
        &self,
        env: &'env Env,
        grammar: String,
        text: Utf16String,
        query: Option<String>,
        limit_ms: u32,
    ) -> Result<Object<'env>> {
        let limit = Duration::from_millis(limit_ms.into());
        self.promise(env, move || {
            let outcome = forge_syntax::parse(&grammar, &text, query.as_deref(), limit);
            if text.len() > HUGE_UNITS {
                forge_search::release_soon();
            }
            match outcome {
                Ok(parsed) => Ok(Some(PackedParse {
                    capture_names: parsed.capture_names,
                    matches: parsed.matches.into(),
                    errors: parsed.errors.into(),
                    missing: parsed.missing,
                })),
                Err(Failure::TimedOut) => Ok(None),
                Err(Failure::BadQuery(message)) => Err(reason(message)),
                Err(Failure::UnknownGrammar) => Err(reason(format!("no grammar for {grammar}"))),
            }
        })
    }

    #[napi]
    pub fn match_pattern<'env>(
        &self,
        env: &'env Env,
        grammar: String,
        pattern: PatternRequest,
        texts: Vec<Utf16String>,
        limit_ms: u32,
    ) -> Result<Object<'env>> {
        let limit = Duration::from_millis(limit_ms.into());
        self.promise(env, move || {
            let search =
                PatternSearch::new(&grammar, &pattern.code, &pattern.context, pattern.names);
            Ok(search.map(|search| {
                let matches = |text: &Utf16String| search.matches(text, limit).ok();
                let packed = texts.iter().map(matches);
                packed
                    .map(|each| each.map(Uint32Array::from))
                    .collect::<Vec<_>>()
            }))
        })
    }

    #[napi]
    pub fn script_excerpt<'env>(
        &self,
        env: &'env Env,
        file_name: String,
        text: String,
        offsets: Vec<u32>,
    ) -> Result<Object<'env>> {
        self.promise(env, move || {
            Ok(
                forge_syntax::script_excerpt(&file_name, &text, offsets).map(|excerpt| Excerpt {
                    text: excerpt.text,
                    resumes: excerpt.resumes.into_iter().map(Vec::from).collect(),
                }),
            )
        })
    }

    #[napi]
    pub fn skim_scripts<'env>(
        &self,
        env: &'env Env,
        words: String,
        sources: Vec<ScriptSource>,
    ) -> Result<Object<'env>> {
        let script_of = |ScriptSource { syntax, file, text }| match file {
            Some(file) => (syntax, Script::File(file.into())),
            None => (syntax, Script::Text(text.unwrap_or_default())),
        };
        let scripts: Vec<_> = sources.into_iter().map(script_of).collect();
        self.promise(env, move || {
            forge_syntax::skim_scripts(&words, &scripts).map_err(reason)
        })
    }

    fn promise<'env, T: ToNapiValue + Send + 'static>(
        &self,
        env: &'env Env,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<Object<'env>> {
        let (deferred, promise) = env.create_deferred()?;
        self.0.spawn(move || {
            // A panic that left the job would abort the host.
            let result = catch_unwind(AssertUnwindSafe(job))
                .unwrap_or_else(|_| Err(reason("the parser panicked")));
            deferred.resolve(move |_| result);
        });
        Ok(promise)
    }
}

fn reason(cause: impl ToString) -> Error {
    Error::from_reason(cause.to_string())
}
