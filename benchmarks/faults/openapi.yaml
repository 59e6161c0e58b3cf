openapi: 3.1.0
info: {title: A bank and a carrier, version: "1"}
paths:
  /refunds:
    post:
      operationId: refund
      parameters: [{name: Idempotency-Key, in: header, schema: {type: string}}]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {order: {type: string}, cents: {type: integer}}}
      responses: {"201": {description: Paid}}
  /parcels/{number}:
    get:
      operationId: track
      parameters: [{name: number, in: path, required: true, schema: {type: string}}]
      responses: {"200": {description: The parcel}}
