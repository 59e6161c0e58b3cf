# The order system that connectors.yaml connects to.
openapi: 3.1.0
info: {title: Orders, version: "1"}
paths:
  /orders/{number}:
    parameters: [$ref: "#/components/parameters/Number"]
    get:
      operationId: getOrder
      responses: {"200": {description: The order}}
  /orders/{number}/refunds:
    parameters: [$ref: "#/components/parameters/Number"]
    post:
      operationId: createRefund
      parameters: [{name: Idempotency-Key, in: header, schema: {type: string}}]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Refund"}
      responses: {"201": {description: Refunded}}
components:
  parameters:
    Number: {name: number, in: path, required: true, schema: {type: string}}
  schemas:
    Refund:
      type: object
      required: [cents]
      properties:
        cents: {type: integer}
        skus: {type: array, items: {type: string}}
        customer: {type: string}
