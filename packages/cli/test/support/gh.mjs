// Stands in for "gh api" on the comments of pull request 7, which it keeps in the file that COMMENTS names.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";

const PAGE = 30;
const [text, flag] = [{ type: "string" }, { type: "boolean" }];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { method: text, field: text, jq: text, paginate: flag, silent: flag },
});
if (!process.env.GH_TOKEN) throw new Error("gh needs GH_TOKEN");
const comments = JSON.parse(readFileSync(process.env.COMMENTS, "utf8"));
const request = `${values.method ?? "GET"} ${positionals.join(" ").replace("api repos/team/app/issues/", "")}`;
const body = () => readFileSync(/^body=@(.+)/.exec(values.field)[1], "utf8");

if (request === "GET 7/comments") {
  const filter = /^\.\[\] \| select\(\.user\.login == "(.+)" and \(\.body \| startswith\("(.+)"\)\)\) \| \.id$/;
  const [, login, start] = filter.exec(values.jq);
  for (const comment of values.paginate ? comments : comments.slice(0, PAGE)) {
    if (comment.user.login === login && comment.body.startsWith(start)) console.log(comment.id);
  }
} else if (request === "POST 7/comments") {
  comments.push({ id: comments.length + 1, user: { login: "github-actions[bot]" }, body: body() });
} else {
  comments.find(({ id }) => request === `PATCH comments/${id}`).body = body();
}
writeFileSync(process.env.COMMENTS, JSON.stringify(comments));
