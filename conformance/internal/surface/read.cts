// Prints the surface of each TypeScript SDK as JSON: node read.cts TARGET DIRECTORY...

import type * as TS from "typescript";

const path: typeof import("node:path") = require("node:path");
const ts: typeof TS = require("typescript");

function readSDK(index: string): Record<string, string> {
  const program = ts.createProgram([index], { noLib: true, types: [], module: ts.ModuleKind.Node16 });
  const checker = program.getTypeChecker();
  const surface: Record<string, string> = {};
  const join = (parent: string, name: string): string => (parent ? `${parent}.${name}` : name);
  const getName = (node: TS.NamedDeclaration): string => (node.name as TS.Identifier | undefined)?.text ?? "constructor";

  function addSignature(name: string, node: TS.Node): void {
    const { type, questionToken } = node as TS.PropertySignature;
    surface[name] = (questionToken ? "?" : "") + (type?.getText() ?? "");
    for (const parameter of ts.isFunctionLike(node) ? node.parameters : []) {
      const isOptional = parameter.questionToken || parameter.initializer;
      surface[`${name}(${getName(parameter)})`] = (isOptional ? "?" : "") + parameter.type?.getText();
    }
  }

  function addDeclaration(name: string, node: TS.Declaration): void {
    const { type, initializer } = node as TS.VariableDeclaration;
    if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) {
      surface[name] = "";
      for (const member of node.members) {
        const isPublic = !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.NonPublicAccessibilityModifier);
        if (isPublic && !ts.isSetAccessor(member)) addSignature(join(name, getName(member)), member);
      }
    } else if (type && ts.isImportTypeNode(type) && type.qualifier?.getText() === getName(node)) {
      // An index re-exports lazily, with the type of the declaration.
      const exported = checker.getExportsOfModule(checker.getSymbolAtLocation((type.argument as TS.LiteralTypeNode).literal)!);
      addSymbol(name, exported.find((symbol) => symbol.name === getName(node))!);
    } else if (initializer && ts.isAsExpression(initializer) && ts.isObjectLiteralExpression(initializer.expression)) {
      surface[name] = "";
      for (const constant of initializer.expression.properties) {
        surface[join(name, getName(constant))] = "=" + (constant as TS.PropertyAssignment).initializer.getText();
      }
    } else if (ts.isFunctionDeclaration(node) || ts.isVariableDeclaration(node)) {
      addSignature(name, node);
    }
  }

  function addSymbol(name: string, exported: TS.Symbol): void {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    for (const declaration of symbol.declarations ?? []) addDeclaration(name, declaration);
    // Each enum is also exported from its own module.
    if (symbol.flags & ts.SymbolFlags.Module && name !== "types.enums") {
      for (const member of checker.getExportsOfModule(symbol)) {
        if (!(member.flags & ts.SymbolFlags.ClassMember)) addSymbol(join(name, member.name), member);
      }
    }
  }

  addSymbol("", checker.getSymbolAtLocation(program.getSourceFile(index)!)!);
  return surface;
}

const [target, ...directories] = process.argv.slice(2);
console.log(JSON.stringify(directories.map((directory) => readSDK(path.join(directory, target === "cdktf-typescript" ? "src" : "", "index.ts")))));
