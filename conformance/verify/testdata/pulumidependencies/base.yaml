name: base
version: 2.1.0
language:
  go: {importBasePath: example.com/base/sdk/v2/go/base}
  nodejs: {packageName: "@example/base"}
types:
  base:auth:Login:
    type: object
    properties:
      userName: {type: string, default: root}
      password: {type: string, secret: true}
  base:auth:Level: {type: string, enum: [{value: low}, {value: high}]}
  base:index:Unused:
    type: object
    properties:
      maxSize: {type: integer}
resources:
  base:auth:Key:
    inputProperties: &key
      login: {$ref: "#/types/base:auth:Login"}
    properties: *key
