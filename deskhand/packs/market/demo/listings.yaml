# Made-up marketplaces, brands and goods: title, price, rating, units sold, brand, material.
harborcart:
  currency: USD
  listings:
    - [Waxed Canvas Travel Set with Wash Bag and Two Packing Cubes, 27.5, 4.7, 310, Fernway, canvas]
    - [Clear Travel Set of 8 Refillable Bottles, 6.99, 4.3, 18200, Tripsy, PET plastic]
    - [Full Grain Leather Travel Kit, 79, 4.9, 140, Oxbow & Tern, full grain leather]
    - [Waterproof Hiking Backpack 28 L Green, 34, 4.6, 2100, Fernway, nylon]
    - [Waterproof Hiking Backpack 28 L Black, 34, 4.6, 1900, Fernway, nylon]
    - [Insulated Stainless Steel Water Bottle 750 ml, 16.5, 4.8, 5400, Coldbrook, stainless steel]
    - [Wireless Noise Cancelling Headphones, 58, 4.4, 3300, Quellon, ABS]
    - [Hand-thrown Stoneware Mug, 14, null, null, Kiln Lane, stoneware]
lindenmarkt:
  currency: EUR
  listings:
    - [Reiseset aus Edelstahl mit Besteck und Dose, 19.9, 4.8, 95, Halmwerk, Edelstahl]
    - [Linen Travel Set with Sleep Mask and Shoe Bag, 24, null, 12, Flachsen, linen]
    - [Canvas Rucksack with Laptop Sleeve, 42, 4.5, 260, Halmwerk, canvas]
    - [Flasche aus Edelstahl 500 ml, 12.9, 4.6, 870, Halmwerk, Edelstahl]
    - [Bluetooth Kopfhörer mit Ladebox, 24.9, 4.1, 1500, Tonfeld, Kunststoff]
    - [Oak Desk Lamp with Linen Shade, 49, 4.7, 75, Flachsen, oak]
qinghe:
  currency: CNY
  listings:
    - [加厚帆布旅行三件套 耐磨收纳袋, 89, 4.8, 420, 山隅, 帆布]
    - [旅行套装 分装瓶 六件套, 19.9, 4.5, 52000, 途小满, 塑料]
    - [竹制旅行套装 牙刷梳子皂盒, 45, 4.6, 180, 青篾, 竹]
    - [轻便防水双肩包 通勤, 129, 4.7, 8600, 山隅, 尼龙]
    - [钛保温杯 轻巧便携 400ml, 168, 4.9, 950, 砾行, 钛]
    - [无线蓝牙耳机 降噪 长续航, 159, 4.6, 23000, 声屿, 塑料]
    - [手工陶瓷马克杯 复古, 36, 4.8, 640, 青篾, 陶瓷]
    - [亚麻连衣裙 女 夏季 蓝色, 139, 4.5, 1200, 素禾, 亚麻]
kumoichi:
  currency: JPY
  listings:
    - [Titanium Travel Set with Cup and Chopsticks, 3900, 4.9, 60, Yamabiko Works, titanium]
    - [Compact Travel Kit in Zip Pouch, 1500, 4.2, 900, null, null]
    - [Denim Daypack 18 L, 6800, 4.7, 130, Aizome Lab, denim]
    - [Porcelain Mug with Wooden Lid, 1800, 4.6, 410, Yamabiko Works, porcelain]
    - [ワイヤレス イヤホン Bluetooth, 4200, 4.3, 2700, Otonami, プラスチック]
    - [Paper Shade Bedside Lamp, null, 4.8, 35, Akarino, paper]
mercadoluna:
  currency: MXN
  listings:
    - [Kit de viaje de lona resistente 3 piezas, 380, 4.5, 88, Taller Nopal, lona]
    - [Set de viaje de poliéster 7 piezas, 199, 4.4, 7400, Rumbo Ya, poliéster]
    - [Mochila impermeable para senderismo 30 L, 540, 4.4, 620, Rumbo Ya, nailon]
    - [Botella de vidrio con funda de algodón, 210, 4.3, 150, Taller Nopal, vidrio]
    - [Vestido de algodón bordado para mujer, 620, 4.9, 240, Taller Nopal, algodón]
    - [Lámpara de escritorio plegable recargable, 289, 4.2, 1900, Brilux, plástico]
pasarbiru:
  currency: IDR
  listings:
    - [Set travel kanvas tahan lama isi 4, 185000, 4.7, 230, Rimba Kala, kanvas]
    - [Tas ransel kanvas pria anti air, 240000, 4.6, 3100, Rimba Kala, kanvas]
    - [Botol minum plastik 1 liter, 35000, 4.5, 41000, Segarin, plastik]
    - [Gaun katun wanita lengan pendek, 155000, 4.7, 980, Kain Senja, katun]
    - [Cangkir kayu jati handmade, 48000, 4.8, 560, Rimba Kala, kayu]
    - [Lampu meja rotan, 175000, null, null, Kain Senja, rotan]
