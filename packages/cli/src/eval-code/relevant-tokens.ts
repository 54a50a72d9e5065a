import type { Span, Syntax, SyntaxNode, Token } from "./syntax.js";

/** A statement of the file, or one name that it imports. */
interface Unit {
  readonly declares: readonly string[];
  readonly tokens: readonly Token[];
  /** It exports something or holds the eval's definition. */
  readonly isResult?: boolean;
}

/**
 * Of an eval file's options, those that decide one thing. With a text, only that member of the option does. The devset
 * has a hash of its own.
 */
export type Decisive = Readonly<Record<string, string | true>>;

/**
 * The part of an eval file that can bear on one version or metric. It lacks the others, the options that only steer
 * the run, and whatever is declared for those alone. So adding a version or a metric changes nothing for the others.
 */
export function decisiveTokens({ statements, tokens }: Syntax, decisive: Decisive, reach: Reach): readonly Token[] {
  const definition = findDefinition(statements);
  if (!definition) return tokens;
  const foreign = definition.properties!.flatMap((property): readonly Span[] => {
    const option = keyOf(property);
    const member = option === undefined ? true : decisive[option];
    if (member === true) return [];
    const members = (property.value as SyntaxNode | undefined)?.properties;
    const others = members?.filter((each) => (keyOf(each) ?? member) !== member) ?? [];
    return member === undefined || others.length === members?.length ? [property] : others;
  });
  const isForeign = (token: Token): boolean => foreign.some((span) => isWithin(token, span));
  const units = statements
    .flatMap((statement) => unitsOf(statement, tokens))
    .map((unit) => ({ ...unit, tokens: unit.tokens.filter((token) => !isForeign(token)) }));
  return relevant(units, tokens.filter(isForeign), [], reach);
}

/** The part of a module that can bear on these exports. */
export function exportTokens({ statements, tokens }: Syntax, names: readonly string[], reach: Reach): readonly Token[] {
  if (statements.length === 0) return tokens;
  const units = statements.flatMap((statement) => unitsOf(statement, tokens));
  const wanted = units.filter(({ declares }) => declares.some((name) => names.includes(name)));
  const others = units.filter((unit) => unit.tokens[0]?.text === "export" && unit.declares.length > 0);
  const tokensOf = (some: readonly Unit[]): Token[] => some.flatMap((unit) => unit.tokens);
  return relevant(units, tokensOf(others), tokensOf(wanted), reach);
}

/**
 * Whether code that nothing is seen to use counts. For a program it does, since it may have effects and only a resume
 * is at stake. For a metric it does not: a false change would cost a judge's calls, and hold a gate back.
 */
export type Reach = "wide" | "narrow";

function relevant(units: readonly Unit[], others: readonly Token[], own: readonly Token[], reach: Reach): Token[] {
  const isImport = (unit: Unit): boolean => unit.tokens[0]?.text === "import" && unit.declares.length > 0;
  const withReached = (roots: readonly Unit[]): Unit[] => {
    const used = reached(units, [...own, ...roots.flatMap((unit) => unit.tokens)]);
    return units.filter((unit) => used.has(unit) || roots.includes(unit));
  };
  if (reach === "wide") {
    const usedByOthers = reached(units, others);
    return withReached(units.filter((unit) => !usedByOthers.has(unit) && !isImport(unit))).flatMap(
      ({ tokens }) => tokens,
    );
  }
  const statements = units.filter(({ declares }) => declares.length === 0);
  const exported = statements.filter(({ isResult }) => isResult);
  // A statement may fill in what the metric uses, such as a table of synonyms.
  const names = withReached(exported).flatMap((unit) => (isImport(unit) ? [] : unit.declares));
  const mentioning = statements.filter(({ tokens }) =>
    tokens.some(({ kind, text }) => kind === "name" && names.includes(text)),
  );
  return withReached([...exported, ...mentioning]).flatMap(({ tokens }) => tokens);
}

const isWithin = ({ start }: Span, span: Span): boolean => start >= span.start && start < span.end;

/** Undefined for a spread or a computed key, which could be anything. */
function keyOf({ key, computed }: SyntaxNode): string | undefined {
  return key && !computed ? (key.name ?? String(key.value)) : undefined;
}

function findDefinition(node: unknown): SyntaxNode | undefined {
  if (typeof node !== "object" || node === null) return undefined;
  const { type, properties = [] } = node as SyntaxNode;
  const has = (name: string): boolean => properties.some((property) => keyOf(property) === name && property.value);
  if (type === "ObjectExpression" && has("versions") && has("devset")) return node as SyntaxNode;
  for (const child of Object.values(node)) {
    const found = findDefinition(child);
    if (found) return found;
  }
  return undefined;
}

function unitsOf(statement: SyntaxNode, all: readonly Token[]): Unit[] {
  const tokens = all.filter((token) => isWithin(token, statement));
  const within = (span: Span): Token[] => tokens.filter((token) => isWithin(token, span));
  const { type, specifiers = [], source, declaration = statement } = statement;
  if (type === "ImportDeclaration" && specifiers.length > 0) {
    return specifiers.map((each) => ({
      declares: [each.local!.name!],
      tokens: [tokens[0]!, { ...within(source!)[0]!, imported: each.imported?.name }, ...within(each)],
    }));
  }
  const ids = (declaration?.declarations ?? [declaration]).flatMap((declared) => declared?.id ?? []);
  // The statement that holds the definition always counts, whoever mentions it.
  const isDefinition = findDefinition(statement) !== undefined;
  const isResult = isDefinition || tokens.some(({ text }) => text === "export" || text === "exports");
  const names = isDefinition ? [] : ids.flatMap(within).filter(({ kind }) => kind === "name");
  return [{ declares: names.map(({ text }) => text), tokens, isResult }];
}

/** The units that these tokens lead to, going by names alone. */
function reached(units: readonly Unit[], start: readonly Token[]): Set<Unit> {
  const found = new Set<Unit>();
  const namesIn = (tokens: readonly Token[]): string[] =>
    tokens.flatMap(({ kind, text }) => (kind === "name" ? text : []));
  // A Set's loop reaches what it adds.
  const names = new Set(namesIn(start));
  for (const name of names) {
    for (const unit of units.filter((each) => !found.has(each) && each.declares.includes(name))) {
      found.add(unit);
      for (const other of namesIn(unit.tokens)) names.add(other);
    }
  }
  return found;
}
