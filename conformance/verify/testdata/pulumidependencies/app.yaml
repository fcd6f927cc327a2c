name: app
version: 1.0.0
language:
  go: {importBasePath: example.com/app/sdk/go/app, internalDependencies: [example.com/base/sdk/v2/go/base]}
resources:
  app:index:Site:
    isComponent: true
    inputProperties: &site
      key: {$ref: "/base/v2.1.0/schema.json#/resources/base:auth:Key"}
      keys: {type: array, items: {$ref: "/base/v2.1.0/schema.json#/resources/base:auth:Key"}}
      level: {$ref: "/base/v2.0.0/schema.json#/types/base:auth:Level"}
      login: {$ref: "/base/v2.1.0/schema.json#/types/base:auth:Login"}
      baseProvider: {$ref: "/base/v2.1.0/schema.json#/provider"}
      unused: {$ref: "/base/v2.1.0/schema.json#/types/base:index:Unused"}
    properties: *site
functions:
  app:index:getSite:
    inputs: {properties: *site}
    outputs: {properties: *site}
