<?php
// Prints the named functions and types in the files named, as PHP's own parser tokenises them.
foreach (array_slice($argv, 1) as $path) {
    $all = PhpToken::tokenize(file_get_contents($path), TOKEN_PARSE);
    $tokens = array_values(array_filter($all, fn ($token) => !$token->isIgnorable() && $token->text !== '&'));
    foreach ($tokens as $at => $token) {
        $name = $tokens[$at + 1] ?? null;
        if (!$name?->is(T_STRING)) continue;
        $isFunction = $token->is(T_FUNCTION) && $tokens[$at + 2]->text === '(';
        if ($isFunction || $token->is([T_CLASS, T_INTERFACE, T_TRAIT, T_ENUM])) echo "$path\t$name->text\t$name->line\n";
    }
}
