# The headings under which exports give each column, best first. Case and punctuation are ignored.
title: title, product name, product title, item name, item title, goods name, listing title, name, product, item, 商品名称, 商品标题, 标题, 商品名, 产品名称, 宝贝标题, 名称, título, titulo, nombre, producto, nome, nama produk, judul, titel, titre, 商品
price: final price, sale price, current price, discounted price, discount price, selling price, offer price, special price, price, price value, price amount, unit price, item price, buy it now price, variant price, amount, price usd, 到手价, 现价, 售价, 销售价, 价格, 单价, 商品价格, precio, preço, preco, harga, giá, ราคา, preis, prix, 価格
list_price: initial price, original price, regular price, list price, retail price, actual price, msrp, 原价
currency: currency, currency code, price currency, ccy, 币种, 货币, moneda, moeda, mata uang, währung, devise
id: listing id, product id, item id, goods id, asin, id, item number, offer id, uniq id, sku, sku id, 商品id, 商品编号, 商品编码, 货号
variant: variant id, model id, variation id, sku id, sku
option: selected variant, product variation, variation, variant, variant title, variant name, 规格, 款式
platform: platform, marketplace, site, 平台, plataforma
url: url, product url, item url, listing url, link, product link, permalink, 链接, 商品链接, enlace
brand: brand, brand name, manufacturer, make, vendor, 品牌, marca, merek, marke, marque
rating: rating, average rating, avg rating, product rating, star rating, stars, rating stars, review score, rating value, ratings, score, 评分, 星级, 商品评分, calificación, valoración, avaliação, bewertung
sold: sold, units sold, number sold, sold count, sold quantity, quantity sold, items sold, historical sold, total sold, sales, sales volume, orders, bought past month, bought in last month, 销量, 已售, 月销量, 月销, vendidos, terjual
in_stock: in stock, is available, available, availability, stock status, 是否有货
stock: stock, inventory, stock quantity, 库存
department: root category, main category, root category name, department, 一级类目, 一级分类
category_path: category tree, category path, breadcrumb, breadcrumbs, categories, product category tree, 类目路径
category: category, category name, product category, product type, type, 类目, 分类, 品类, 类别, 商品分类, categoría, categoria, kategori, kategorie, catégorie
subcategory: subcategory, leaf category, 二级类目, 子类目
attributes: attributes, other attributes, product specifications, specifications, specs, item specifics, product details, properties, 属性, 商品属性, 规格参数, 参数
material: material, materials, fabric, composition, 材质, 材料, 面料, bahan
colour: colour, color, 颜色, cor, warna, farbe, couleur
size: size, 尺码, 尺寸, talla
features: features, bullet points, highlights, about product, 卖点
description: description, product description, details, body, 描述, 商品描述, 详情, descripción, descrição, deskripsi, beschreibung
