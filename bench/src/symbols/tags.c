// Prints the functions and types that clang finds, and the lines that it did not compile.
// Arguments: how many files to compile as one unit, clang's flags, `--`, and the files.
#include <clang-c/Index.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST 4096

static char **paths;
static int count;
static CXFile files[MOST];
static char seen[MOST];
static CXTranslationUnit unit;

/** The index of the sampled file that holds a place, or -1. */
static int place(CXSourceLocation location, unsigned *line) {
  CXFile file;
  clang_getExpansionLocation(location, &file, line, NULL, NULL);
  for (int at = 0; file && at < count; at++)
    if (files[at] == file) return at;
  return -1;
}

static void skip(CXSourceRange range) {
  unsigned first, last;
  int at = place(clang_getRangeStart(range), &first);
  place(clang_getRangeEnd(range), &last);
  if (at >= 0) printf("%s\t\t%u\t%u\n", paths[at], first, last);
}

static unsigned endOf(CXCursor cursor) {
  unsigned offset;
  clang_getExpansionLocation(clang_getRangeEnd(clang_getCursorExtent(cursor)), NULL, NULL, NULL, &offset);
  return offset;
}

/** Breaks at a lambda that ends where the variable does, and so is its value. */
static enum CXChildVisitResult findLambda(CXCursor cursor, CXCursor parent, CXClientData end) {
  if (endOf(cursor) != *(unsigned *)end) return CXChildVisit_Continue;
  return cursor.kind == CXCursor_LambdaExpr ? CXChildVisit_Break : CXChildVisit_Recurse;
}

static int isListed(CXCursor cursor, const char *text, size_t size) {
  unsigned end = endOf(cursor);
  switch (cursor.kind) {
    case CXCursor_StructDecl: case CXCursor_UnionDecl: case CXCursor_ClassDecl:
    case CXCursor_EnumDecl: case CXCursor_ClassTemplate:
    case CXCursor_ClassTemplatePartialSpecialization:
      // `template class A<int>;` has no body.
      return clang_isCursorDefinition(cursor) && (end > size || text[end - 1] != '>');
    case CXCursor_FunctionDecl: case CXCursor_CXXMethod: case CXCursor_Constructor:
    case CXCursor_Destructor: case CXCursor_ConversionFunction: case CXCursor_FunctionTemplate:
    case CXCursor_TypedefDecl: case CXCursor_TypeAliasDecl: case CXCursor_ConceptDecl:
      return 1;
    case CXCursor_VarDecl:
      return clang_visitChildren(cursor, findLambda, &end);
    default:
      return 0;
  }
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
  if (!clang_isDeclaration(cursor.kind)) return CXChildVisit_Recurse;
  unsigned line, offset, spelledAt;
  CXSourceLocation location = clang_getCursorLocation(cursor);
  int at = place(location, &line);
  if (at < 0) return cursor.kind == CXCursor_Namespace ? CXChildVisit_Recurse : CXChildVisit_Continue;
  size_t size;
  const char *text = clang_getFileContents(unit, files[at], &size);
  if (!isListed(cursor, text, size)) return CXChildVisit_Recurse;
  clang_getExpansionLocation(location, NULL, NULL, NULL, &offset);
  clang_getSpellingLocation(location, NULL, NULL, NULL, &spelledAt);
  text += offset;
  const char *name = clang_getCString(clang_getCursorSpelling(cursor));
  int length = strncmp(name, "operator", 8) ? strcspn(name, "<") : strlen(name);
  if (offset != spelledAt && strncmp(text, name, length)) {
    // A macro declares it, under a name that the text may not have.
    CXSourceLocation call = clang_getLocationForOffset(unit, files[at], offset);
    skip(clang_getCursorExtent(clang_getCursor(unit, call)));
  } else if (!strncmp(name, "operator ", 9)) {
    // clang spells a conversion's type in its own way.
    printf("%s\t%.*s\t%u\n", paths[at], (int)strcspn(text, "(\n"), text, line);
  } else if (length && !strstr(name, " at /") && !strncmp(text, name, strcspn(name, "<=!+-*/&|^%([>,"))) {
    // What has no name is spelled "(unnamed enum at /path)", or as its typedef.
    printf("%s\t%.*s\t%u\n", paths[at], length, name, line);
  }
  return CXChildVisit_Recurse;
}

static void included(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
  const char *path = clang_getCString(clang_File_tryGetRealPathName(file));
  for (int at = 0; at < count; at++)
    if (!seen[at] && !strcmp(path, paths[at])) files[at] = file, seen[at] = 1;
}

int main(int argc, char **argv) {
  int together = atoi(argv[1]), flags = 0;
  while (strcmp(argv[2 + flags], "--")) flags++;
  paths = argv + flags + 3;
  count = argc - flags - 3;
  CXIndex index = clang_createIndex(0, 0);
  static char source[1 << 20];
  for (int next = 0; next < count;) {
    int length = 0;
    for (int taken = 0; next < count && taken < together; next++)
      if (!seen[next]) length += sprintf(source + length, "#include \"%s\"\n", paths[next]), taken++;
    struct CXUnsavedFile all = {"all", source, length};
    unit = clang_parseTranslationUnit(index, "all", (const char **)argv + 2, flags, &all, 1,
        CXTranslationUnit_KeepGoing | CXTranslationUnit_DetailedPreprocessingRecord);
    if (!unit) return 1;
    memset(files, 0, sizeof files);
    clang_getInclusions(unit, included, NULL);
    for (unsigned at = 0; at < clang_getNumDiagnostics(unit); at++) {
      CXDiagnostic problem = clang_getDiagnostic(unit, at);
      unsigned line;
      int file = place(clang_getDiagnosticLocation(problem), &line);
      if (file < 0 || clang_getDiagnosticSeverity(problem) < CXDiagnostic_Error) continue;
      printf("%s\t\t1\t%d\n", paths[file], 1 << 30);
      files[file] = NULL;
    }
    for (int at = 0; at < count; at++) {
      CXSourceRangeList *off = files[at] ? clang_getSkippedRanges(unit, files[at]) : NULL;
      for (unsigned range = 0; off && range < off->count; range++) skip(off->ranges[range]);
    }
    clang_visitChildren(clang_getTranslationUnitCursor(unit), visit, NULL);
    clang_disposeTranslationUnit(unit);
  }
}
