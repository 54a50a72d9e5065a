import { type ParserPlugin, parse } from "@babel/parser";

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A node of Babel's tree, with the fields that are read here. */
export interface SyntaxNode extends Span {
  readonly type: string;
  readonly name?: string;
  readonly value?: unknown;
  readonly key?: SyntaxNode;
  readonly computed?: boolean;
  readonly id?: SyntaxNode;
  readonly local?: SyntaxNode;
  readonly imported?: SyntaxNode;
  readonly source?: SyntaxNode;
  readonly declaration?: SyntaxNode;
  readonly declarations?: readonly SyntaxNode[];
  readonly specifiers?: readonly SyntaxNode[];
  readonly properties?: readonly SyntaxNode[];
}

export interface Token extends Span {
  readonly kind: "name" | "string" | "other";
  readonly text: string;
  /** Of a module's name, the one export that is taken from it. */
  readonly imported?: string | undefined;
}

export interface Syntax {
  readonly statements: readonly SyntaxNode[];
  /** Without comments and separators, which a formatter may change. */
  readonly tokens: readonly Token[];
}

/** A file that is not code, or that cannot be parsed, is one token. */
export function syntaxOf(path: string, text: string): Syntax {
  const whole = { statements: [], tokens: [{ kind: "other", text, start: 0, end: text.length }] } as const;
  if (!/\.[cm]?[jt]sx?$/.test(path)) return whole;
  const plugins: ParserPlugin[] = [
    /\.[cm]?ts$/.test(path) ? [] : ("jsx" as const),
    "typescript" as const,
    "decorators-legacy" as const,
  ].flat();
  try {
    const { program, tokens } = parse(text, { sourceType: "module", plugins, tokens: true, errorRecovery: true });
    const meant = tokens!.filter(({ type }) => typeof type !== "string" && ![",", ";", "eof"].includes(type.label));
    return {
      statements: program.body as unknown as SyntaxNode[],
      tokens: meant.map(({ type: { label }, value, start, end }) => ({
        kind: label === "name" || label === "string" ? label : "other",
        text: label === "string" ? value : text.slice(start, end),
        start,
        end,
      })),
    };
  } catch {
    return whole;
  }
}
