declare module "saxen" {
  type Decode = (text: string) => string;

  export class Parser {
    on(
      event: "openTag",
      handle: (name: string, attributes: () => Record<string, string> | false, decode: Decode) => void,
    ): void;
    on(event: "closeTag" | "text", handle: (text: string, decode: Decode) => void): void;
    on(event: "cdata", handle: (text: string) => void): void;
    on(event: "error" | "warn", handle: (error: Error) => void): void;
    write(text: string): void;
    end(): void;
  }
}
