"""Has semble index each folder named on standard input, and prints a line when it has.

Its own model needs a download, so a static model of the same kind with random vectors stands in:
the work does not depend on the values. Loading it is not timed, and nothing is read from a cache.
"""
import json
import re
import string
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy
from model2vec import StaticModel
from semble import SembleIndex
from tokenizers import Tokenizer

library = " ".join(path.read_text(errors="replace") for path in Path(tempfile.__file__).parent.glob("*.py"))
words = [word for word, _ in Counter(re.findall("[a-z]{2,}", library.lower())).most_common(15000)]
pieces = [*string.ascii_lowercase, *string.digits, *string.punctuation, *words]
vocabulary = ["[UNK]", *pieces, *(f"##{piece}" for piece in pieces)]
word_pieces = {
    "type": "WordPiece",
    "unk_token": "[UNK]",
    "continuing_subword_prefix": "##",
    "max_input_chars_per_word": 100,
    "vocab": {token: number for number, token in enumerate(vocabulary)},
}
layout = {
    "version": "1.0",
    "added_tokens": [],
    "normalizer": {"type": "Lowercase"},
    "pre_tokenizer": {"type": "BertPreTokenizer"},
    "model": word_pieces,
}
tokenizer = Tokenizer.from_str(json.dumps(layout))
vectors = numpy.random.default_rng(1).random((len(vocabulary), 256), dtype=numpy.float32)

with tempfile.TemporaryDirectory() as model:
    StaticModel(vectors, tokenizer, normalize=True).save_pretrained(model)
    for line in sys.stdin:
        index = SembleIndex.from_path(line.rstrip("\n"), model_path=model)
        assert not index.loaded_from_disk and index.chunks
        print(len(index.chunks), flush=True)
