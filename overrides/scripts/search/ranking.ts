/** Which records answer a query, and in what order: the game being read, then names, then the best match. */

import type { Concordance, Index, Place } from "./files";
import { ONE_SLIP, PART_OF_WORD, root, SAME_WORD, WRITTEN_WITHOUT_SPACES, words } from "./words";

export interface Hit {
  record: number;
  place: Place;
  /** It is named just as typed and leads the list, so the full text cannot put anything before it. */
  exact: boolean;
}

/** Where the search is made from. */
export interface Scope {
  /** The game being read, whose results come first. */
  game?: string;
  /** List an inherited entry once for each game that has it. So it is where no game is being read. */
  everyCopy?: boolean;
}

export interface Answer {
  query: string;
  hits: Hit[];
  total: number;
  /** True when no record has all the words as they were typed. */
  guessed: boolean;
  /** The written words that answered, to be marked in excerpts. */
  marked: Set<string>;
}

/** How each record answers one word of the query. */
interface Term {
  score: Float32Array;
  inName: Float64Array;
  holders: number;
}

/** No word is a stop word, since any may be a name. These are dropped only from a question that found nothing. */
const FILLER =
  /^(a|an|the|i|my|you|it|to|of|for|in|on|is|are|do|does|can|how|what|when|where|who|why|works?|rules?|[ぁ-ゖ]{1,4})$/;
const MOST_WORDS = 12;
/** A short prefix begins thousands of words, whose uses lie in as many files. */
const MOST_FORMS_IN_TEXT = 50;
// Each of these outweighs all that follow it.
const LIKELY = 1e9;
const IN_CURRENT_GAME = 1e8;
const EXACT = 1e7;
const WHOLE_NAME = 1e6;
const ALL_IN_NAME = 1e5;
const GUESSED_WHOLE_NAME = 2e4;
const GUESSED_IN_NAME = 1e4;
/** How many mentions in the game being read may stand before a thing of that very name elsewhere. */
const MENTIONS_FIRST = 2;

export class Search {
  readonly #index: Index;
  readonly #typed: string;
  readonly #query: string;
  readonly #words: string[];
  readonly #game: string | undefined;
  readonly #everyCopy: boolean;
  readonly #text: Concordance | undefined;
  readonly #found = new Map<number, number>();
  readonly #marked = new Set<string>();
  /** The records whose names answer, and how well. */
  readonly #named = new Map<number, number>();

  /** Without `text`, only names and aliases are searched, which needs no further file. */
  constructor(index: Index, query: string, { game, everyCopy = !game }: Scope, text?: Concordance) {
    this.#index = index;
    this.#typed = query;
    this.#query = query.trim().toLowerCase();
    this.#words = words(query);
    this.#game = game;
    this.#everyCopy = everyCopy;
    this.#text = text;
  }

  async answer(limit: number): Promise<Answer> {
    const typed = [...new Set(this.#words)].slice(0, MOST_WORDS);
    if (!typed.length) this.#findSymbols();
    else this.#keepWhole(await this.#terms(typed, false), LIKELY);
    for (const spelling of this.#otherSpacings()) this.#keepWhole(await this.#terms(spelling, false), LIKELY, true);
    const guessed = !this.#found.size;
    // A word that no name holds may well be in the text, so guessing waits until the text has been searched.
    if (this.#text && typed.length && !this.#anyHere(this.#named)) await this.#guess(typed, this.#text);
    return { query: this.#typed, ...this.#best(limit), guessed, marked: this.#marked };
  }

  async #guess(typed: string[], text: Concordance): Promise<void> {
    const { names, wholeNames } = this.#index;
    // What is written nowhere on the site is probably a slip, even if it shares a root with something that is.
    const doubted = typed.some((word) => !names.vocabulary.has(word) && !text.vocabulary.has(word));
    const tier = doubted ? LIKELY : 0;
    const nothingFound = !this.#found.size;
    const alsoInText = nothingFound || (doubted && !this.#named.size && !this.#anyHere(this.#found));
    const telling = typed.filter((word) => !nothingFound || !FILLER.test(word));
    const terms = await this.#terms(telling.length ? telling : typed, true, !alsoInText);
    this.#keepWhole(terms, tier);
    // Taking a name as one word forgives a slip in a short word, a number or a space.
    for (const [position, closeness] of wholeNames.vocabulary.misspelt(this.#words.join(""))) {
      const record = wholeNames.records[position];
      if (closeness >= ONE_SLIP) this.#keep(record, tier, GUESSED_WHOLE_NAME, 1e3 * closeness + this.#weight(record));
    }
    if (!this.#found.size) this.#keepPartial(terms);
  }

  #findSymbols(): void {
    for (const record of this.#index.main.name.keys()) {
      if (this.#index.namesOf(record).some((one) => one.toLowerCase() === this.#query))
        this.#keep(record, LIKELY, EXACT, 0);
    }
  }

  /** "long sword" for Longsword, and "hitpoints" for Hit points. */
  #otherSpacings(): string[][] {
    const known = this.#index.names.vocabulary;
    const joined = this.#words.join("");
    if (this.#words.length > 1) return known.has(joined) || known.has(joined.replace(/s$/, "")) ? [[joined]] : [];
    const cuts = Array.from(joined, (_, at) => [joined.slice(0, at), joined.slice(at)]);
    return cuts.filter((cut) => cut.every((half) => known.has(half))).slice(0, 3);
  }

  #terms(typed: string[], forgiving: boolean, namesOnly = false): Promise<Term[]> {
    return Promise.all(typed.map((word) => this.#term(word, forgiving, namesOnly)));
  }

  async #term(typed: string, forgiving: boolean, namesOnly: boolean): Promise<Term> {
    const size = this.#index.main.name.length;
    const term = { score: new Float32Array(size), inName: new Float64Array(size), holders: 0 };
    const kin = this.#index.stems.formsOf(typed);
    const isWord = typed.length > 1 || WRITTEN_WITHOUT_SPACES.test(typed);
    let least = 0;
    for (const source of this.#text && !namesOnly ? [this.#index.names, this.#text] : [this.#index.names]) {
      const { vocabulary } = source;
      const isName = source !== this.#text;
      let forms = [...new Map([...(forgiving ? vocabulary.misspelt(typed) : []), ...vocabulary.matches(typed, kin)])];
      // Two slips are supposed only where one explains nothing: "supress" is not "stress".
      if (forms.some(([, closeness]) => closeness >= ONE_SLIP)) least = ONE_SLIP;
      // A lone letter begins a word only while it is the last thing typed.
      if (/^[a-z]$/.test(typed) && typed !== this.#words.at(-1)) least = 1;
      forms = forms.filter(([, closeness]) => closeness >= least);
      if (!isName) forms = forms.sort((a, b) => b[1] - a[1]).slice(0, isWord ? MOST_FORMS_IN_TEXT : 1);
      const lists = await Promise.all(forms.map(([position]) => source.uses(position)));
      forms.forEach(([position, closeness], form) => {
        this.#marked.add(vocabulary.words[position]);
        let record = 0;
        for (const use of lists[form]) {
          record += use >> 2;
          const before = term.score[record];
          if (!before) term.holders++;
          term.score[record] = Math.max(before, closeness * (isName ? 12 + 3 * (use & 3) : 1 + (use & 3)));
          if (isName) term.inName[record] = Math.max(term.inName[record], closeness);
        }
      });
    }
    return term;
  }

  /** Keep the records that answer every term. */
  #keepWhole(terms: Term[], tier: number, namesOnly = false): void {
    const { name } = this.#index.main;
    const rarities = terms.map((term) => this.#rarity(term));
    for (let record = 0; record < name.length; record++) {
      // Few records get past this, and the first search runs before the browser has optimised the rest.
      if (terms.length > 0 && !terms[0].score[record]) continue;
      let score = 0;
      let inName = 1;
      const answersAll = terms.every((term, at) => {
        score += term.score[record] * rarities[at];
        inName = Math.min(inName, term.inName[record]);
        return term.score[record];
      });
      if (!answersAll || (namesOnly && !inName)) continue;
      const bonus =
        inName >= SAME_WORD ? this.#nameBonus(record) : inName >= PART_OF_WORD ? ALL_IN_NAME : GUESSED_IN_NAME;
      this.#keep(record, tier, inName && bonus, score * this.#weight(record));
    }
  }

  /** Failing that, the records with the most telling of its words. */
  #keepPartial(terms: Term[]): void {
    const rarities = terms.map((term) => this.#rarity(term) ** 2);
    for (let record = 0; record < this.#index.main.name.length; record++) {
      const score = terms.reduce((sum, term, at) => sum + term.score[record] * rarities[at], 0);
      // The weakest match in the current game must not bury a name in another, so here the game is only a nudge.
      if (score) this.#found.set(record, score * this.#weight(record) * (this.#isCurrent(record) ? 3 : 1));
    }
  }

  #nameBonus(record: number): number {
    const bonuses = this.#index.namesOf(record).map((written, at) => {
      const cut = words(written);
      if (cut.join("") === this.#words.join("")) {
        const asTyped = written.toLowerCase() === this.#query;
        return EXACT + (asTyped ? WHOLE_NAME : 0) + (at ? 0 : ALL_IN_NAME);
      }
      const isForm = (word: string, typed: string) =>
        root(word) === root(typed) || this.#index.stems.formsOf(typed).has(word);
      return cut.length === this.#words.length && cut.every((word, n) => isForm(word, this.#words[n]))
        ? WHOLE_NAME
        : ALL_IN_NAME;
    });
    return Math.max(...bonuses);
  }

  #keep(record: number, tier: number, nameBonus: number, score: number): void {
    const rank = tier + (this.#isCurrent(record) ? IN_CURRENT_GAME : 0) + nameBonus + score;
    if (rank > (this.#found.get(record) ?? 0)) this.#found.set(record, rank);
    if (nameBonus > (this.#named.get(record) ?? 0)) this.#named.set(record, nameBonus);
  }

  /** Where no game is being read, all of them are. */
  #isCurrent(record: number): boolean {
    return !this.#game || this.#index.place(record, this.#game)[0] === this.#game;
  }

  #anyHere(records: Map<number, number>): boolean {
    return [...records.keys()].some((record) => this.#isCurrent(record));
  }

  #weight(record: number): number {
    const { kindWeights, kind } = this.#index.main;
    return kindWeights[kind[record]];
  }

  #rarity(term: Term): number {
    return Math.log(1 + this.#index.main.name.length / Math.max(1, term.holders));
  }

  /** Equal ranks stay in reading order. Only those that can make the list are sorted. */
  #best(limit: number): Pick<Answer, "hits" | "total"> {
    const rank = (record: number) => this.#found.get(record) as number;
    const byRank = (a: number, b: number) => rank(b) - rank(a) || a - b;
    const all = [...this.#found.keys()];
    const least = Float64Array.from(this.#found.values()).sort().at(-limit) ?? 0;
    let records = all.filter((record) => rank(record) >= least).sort(byRank);
    if (!this.#anyHere(this.#named)) {
      const wholly = (bonus: number) => bonus >= WHOLE_NAME || bonus === GUESSED_WHOLE_NAME;
      const [name] = all
        .filter((record) => rank(record) >= LIKELY && wholly(this.#named.get(record) ?? 0))
        .sort(byRank);
      const first = records.slice(0, MENTIONS_FIRST);
      if (name !== undefined) records = [...new Set([...first, name, ...records])];
    }
    const hits = records.flatMap((record) => {
      const exact = this.#isCurrent(record) && (this.#named.get(record) ?? 0) >= EXACT;
      return this.#places(record).map((place) => ({ record, place, exact }));
    });
    const total = this.#everyCopy ? all.reduce((sum, record) => sum + this.#places(record).length, 0) : all.length;
    return { hits: hits.slice(0, limit), total };
  }

  /** An inherited rule rolls with its own game's gear and house rules, so its copies are not interchangeable. */
  #places(record: number): Place[] {
    const own = this.#index.place(record, this.#game);
    return this.#everyCopy ? [...new Set([own, ...this.#index.places(record)])] : [own];
  }
}
