// Lists the public API in a directory of .d.ts files, as JSON: node declarations.cts DIRECTORY
// A key is "module:Namespace.Type.member". A value is a signature, formatted the same however the source writes it.

import type * as TS from "typescript";

const fs: typeof import("node:fs") = require("node:fs");
const path: typeof import("node:path") = require("node:path");
const ts: typeof TS = require("typescript");

type API = Map<string, string>;

function typeText(node: TS.TypeNode | undefined): string {
  if (!node) return "any";
  if (ts.isParenthesizedTypeNode(node)) return typeText(node.type);
  if (ts.isUnionTypeNode(node)) {
    const members = new Set(alternatives(node));
    return members.has("any") ? "any" : [...members].sort().join(" | ");
  }
  if (ts.isArrayTypeNode(node)) return `Array<${typeText(node.elementType)}>`;
  if (ts.isLiteralTypeNode(node) && ts.isStringLiteral(node.literal)) return JSON.stringify(node.literal.text);
  if (ts.isTypeLiteralNode(node)) return `{ ${node.members.map((m) => `${memberName(m)}${signature(m)}`).sort().join("; ")} }`;
  if (ts.isTypeReferenceNode(node)) {
    const abbreviated = findAbbreviatedType(node);
    return abbreviated ? typeText(abbreviated) : node.typeName.getText() + typeArguments(node);
  }
  if (ts.isImportTypeNode(node) && node.qualifier) return node.qualifier.getText() + typeArguments(node);
  return node.getText().replace(/\s+/g, " ");
}

/** Returns T for a reference to a local alias of the form `type $Name = [T][0]`. */
function findAbbreviatedType(reference: TS.TypeReferenceNode): TS.TypeNode | undefined {
  const name = reference.typeName.getText();
  if (!name.startsWith("$")) return undefined;
  const type = reference.getSourceFile().statements.filter(ts.isTypeAliasDeclaration).find((alias) => alias.name.text === name)?.type;
  return type && ts.isIndexedAccessTypeNode(type) && ts.isTupleTypeNode(type.objectType) ? type.objectType.elements[0] : undefined;
}

function alternatives(node: TS.TypeNode): string[] {
  if (ts.isParenthesizedTypeNode(node)) return alternatives(node.type);
  return ts.isUnionTypeNode(node) ? node.types.flatMap(alternatives) : [typeText(node)];
}

function typeArguments(node: TS.NodeWithTypeArguments): string {
  return node.typeArguments ? `<${node.typeArguments.map(typeText).join(", ")}>` : "";
}

function has(node: TS.Node, kind: TS.SyntaxKind): boolean {
  return (ts.canHaveModifiers(node) && ts.getModifiers(node)?.some((modifier) => modifier.kind === kind)) ?? false;
}

function memberName(node: TS.ClassElement | TS.TypeElement | TS.EnumMember): string {
  if (ts.isConstructorDeclaration(node)) return "constructor";
  const name = node.name ? (ts.isStringLiteral(node.name) ? node.name.text : node.name.getText()) : "[]";
  return (has(node, ts.SyntaxKind.StaticKeyword) ? "static " : "") + name + (ts.isSetAccessor(node) ? "=" : "");
}

function signature(node: TS.Node): string {
  const { questionToken, type, initializer } = node as TS.PropertyDeclaration;
  const optional = questionToken ? "?" : "";
  if (ts.isIndexSignatureDeclaration(node)) return `: ${typeText(type)}`;
  if (ts.isFunctionLike(node)) {
    const parameters = node.parameters.map((p) => `${p.dotDotDotToken ? "..." : ""}${p.name.getText()}${signature(p)}`);
    return `${optional}(${parameters.join(", ")})${type ? `: ${typeText(type)}` : ""}`;
  }
  return `${optional}: ${initializer && !type ? initializer.getText() : typeText(type)}`;
}

/** Adds a declaration. Overloads and merged declarations share a key, one signature a line. */
function add(api: API, key: string, text: string): void {
  api.set(key, api.has(key) ? `${api.get(key)}\n${text}` : text);
}

function declare(api: API, prefix: string, node: TS.Node): void {
  if (ts.isVariableStatement(node)) {
    node.declarationList.declarations.forEach((d) => add(api, prefix + d.name.getText(), signature(d)));
  } else if (ts.isFunctionDeclaration(node)) {
    add(api, prefix + node.name?.text, signature(node));
  } else if (ts.isTypeAliasDeclaration(node)) {
    add(api, prefix + node.name.text, `= ${typeText(node.type)}`);
  } else if (ts.isModuleDeclaration(node) && node.body && ts.isModuleBlock(node.body)) {
    node.body.statements.forEach((statement) => declare(api, `${prefix}${node.name.text}.`, statement));
  } else if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isEnumDeclaration(node)) {
    const name = prefix + node.name?.text;
    const bases = ts.isEnumDeclaration(node) ? [] : (node.heritageClauses ?? []).map((clause) => clause.getText());
    add(api, name, [ts.SyntaxKind[node.kind], ...bases].join(" "));
    for (const member of node.members) {
      // A protected field only repeats its base class's.
      const hidden = has(member, ts.SyntaxKind.PrivateKeyword) || (has(member, ts.SyntaxKind.ProtectedKeyword) && ts.isPropertyDeclaration(member));
      if (!hidden) add(api, `${name}.${memberName(member)}`, signature(member));
    }
  }
}

const modules = new Map<string, API>();

/** Returns what a file exports, with whatever it takes from others by `export *`. */
function read(file: string): API {
  const known = modules.get(file);
  if (known) return known;
  const api: API = new Map();
  modules.set(file, api);
  for (const node of ts.createSourceFile(file, fs.readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true).statements) {
    if (!ts.isExportDeclaration(node)) {
      if (has(node, ts.SyntaxKind.ExportKeyword)) declare(api, "", node);
    } else if (node.exportClause) {
      const names = ts.isNamespaceExport(node.exportClause) ? [node.exportClause] : node.exportClause.elements;
      names.forEach((exported) => add(api, exported.name.text, "exported"));
    } else {
      const stem = path.resolve(path.dirname(file), (node.moduleSpecifier as TS.StringLiteral).text).replace(/\.js$/, "");
      const target = [`${stem}.d.ts`, `${stem}/index.d.ts`].find(fs.existsSync);
      if (target) read(target).forEach((text, key) => add(api, key, text));
    }
  }
  return api;
}

const root = path.resolve(process.argv[2]);
const all: Record<string, string> = {};
for (const file of fs.globSync("**/*.d.ts", { cwd: root })) {
  read(path.join(root, file)).forEach((text, key) => (all[`${file.slice(0, -".d.ts".length)}:${key}`] = text));
}
process.stdout.write(JSON.stringify(all));
