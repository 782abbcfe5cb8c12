"""Makes vectors in which a sense lies near the words that go with it.

A short random walk from a synset, over WordNet's relations and the words of its glosses, meets some words
more often than chance would. The table of those log ratios is cut down to its principal components.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, diags
from sklearn.linear_model import Ridge
from sklearn.utils.extmath import randomized_svd

from gleanery.senses.evidence import DIMENSIONS, Floats
from tools.rebuild_wordnet.glosses import Matrix, gloss_links, shares
from tools.rebuild_wordnet.nouns import BROADER
from tools.rebuild_wordnet.usage import Corpus

_STEPS = (0.1, 0.25, 0.3, 0.35)
"""These shares of the walks end after each step."""
_SAMPLE, _BATCH = 4096, 64
_RIDGE = 0.3
# Components become whole numbers of about this size, which compress to under four bits.
_SPREAD = 3.0


def vector_file(corpus: Corpus) -> bytes:
    """Gives the bytes of a table with a row for each word, then for each synset."""
    walks = _Walks(corpus)
    sample = np.random.default_rng(0).permutation(corpus.synsets)[:_SAMPLE]
    importance = np.array([corpus.tagged(w) + 1 + 0.3 * corpus.uses[w] for w in corpus.words], "f") ** 0.25
    table = np.concatenate(list(walks.ratios(sample.tolist())))
    mean = table.mean(axis=0)
    table -= mean
    table *= importance
    _, strengths, axes = randomized_svd(table, DIMENSIONS, n_iter=3, random_state=0)
    word_vectors = axes.T * strengths**0.5
    # Walks from every synset would take long. Their outcome is predicted from one that is linear.
    features = walks.features(word_vectors)
    predictor = Ridge(_RIDGE).fit(features[sample], _unit(table @ axes.T / strengths**0.5))
    vectors = np.concatenate([word_vectors, predictor.predict(features[corpus.synsets])])
    return bytes(np.rint(_unit(vectors) * _SPREAD * DIMENSIONS**0.5).astype(np.int8).tobytes())


class _Walks:
    def __init__(self, corpus: Corpus) -> None:
        entries = corpus.database.entries
        columns = {term: n for n, term in enumerate(dict.fromkeys([*corpus.words, *sorted(corpus.uses)]))}
        definitions, examples, names = (
            _matrix([{columns[term]: 1 for term in terms} for terms in texts], len(columns))
            for texts in (corpus.definitions, corpus.examples, corpus.names)
        )
        rarity = np.log(len(entries) / (np.array([corpus.uses[term] for term in columns]) + 5))
        senses = [{u.entry: u.tagged + 1 / u.rank for u in corpus.usages[term]} for term in columns]
        mentions = (definitions + 0.4 * examples) @ diags((rarity / rarity.max()) ** 2)
        # "Usage" joins all slang, or all plurals, whatever their subject.
        pointers = [{to: 1 for symbol, to in e.pointers if symbol not in (";u", "-u")} for e in entries]
        relations = _matrix(pointers, len(entries))
        relations = (relations + relations.T).sign()
        broader = _matrix(
            [{to: 1 for symbol, to in e.pointers if symbol in BROADER} for e in entries], len(entries)
        )
        links = gloss_links(mentions, _matrix(senses, len(entries)), relations, broader)
        graph = relations + 1.5 * (links + links.T)
        said = shares((definitions + 0.5 * examples + 2 * names) @ diags(rarity))[:, : len(corpus.words)]
        self._step, self._say = (m.tocsr().astype(np.float32) for m in (shares(graph), said))
        visits = np.asarray(graph.sum(axis=1)).ravel()
        self._chance = ((visits / visits.sum()) @ self._say + 2e-6).astype(np.float32)

    def ratios(self, synsets: Sequence[int]) -> Iterator[Floats]:
        back, say = self._step.T.tocsr(), self._say.T.tocsr()
        for first in range(0, len(synsets), _BATCH):
            # The first steps reach few synsets, so they are taken on sparse matrices.
            one = self._step[synsets[first : first + _BATCH]]
            two = one @ self._step
            three = (two @ self._step).T.toarray(order="C")
            ended = _STEPS[2] * three + back @ (_STEPS[3] * three)
            near = (_STEPS[0] * one + _STEPS[1] * two).tocoo()
            ended[near.col, near.row] += near.data
            yield np.log1p(2 * (say @ ended).T / self._chance)

    def features(self, word_vectors: Floats) -> Floats:
        """Gives each synset the mean vector of the words met after no step, one step, and so on."""
        met = self._say @ _unit(word_vectors)
        blocks = [_unit(met)]
        for _ in _STEPS:
            met = self._step @ met
            blocks.append(_unit(met))
        return np.hstack(blocks)


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))


def _matrix(rows: Sequence[dict[int, Any]], width: int) -> Matrix:
    values = [value for row in rows for value in row.values()]
    starts = np.cumsum([0, *map(len, rows)])
    return csr_matrix((values, [column for row in rows for column in row], starts), (len(rows), width), float)
