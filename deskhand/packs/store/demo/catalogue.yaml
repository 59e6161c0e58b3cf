# Bit Select (比特严选). The shop, its products, prices and ratings are all fictional.
#
# Each shelf lists its columns, then a row for each product. A product has a SKU for every
# colour and size; each larger size adds to the price.

- category: phone
  noun: {en: "", zh: 手机}
  colours: [black, white, blue]
  sizes: {256GB: 0, 512GB: 400}
  columns: [model, price, rating, uses, platform, screen_inches, panel, refresh_hz, ram_gb, storage_gb, camera_mp, battery_mah, weight_g, loudness_db, nfc]
  rows:
    - [Phone S1, 1999, 4.7, [sport, home], android, 6.7, AMOLED, 120, 12, 256, 50, 5000, 189, 84, true]
    - [Phone S2, 2999, 4.8, [gaming, photos], android, 6.7, AMOLED, 120, 16, 256, 64, 5200, 192, 85, true]
    - [Phone S2 Ultra, 4999, 4.8, [gaming, photos, large_screen], android, 6.9, AMOLED, 144, 16, 256, 200, 5500, 221, 86, true]
    - [Phone A15, 1299, 4.4, [study, value], android, 6.5, LCD, 90, 8, 256, 48, 5000, 186, 83, false]
    - [Phone A18, 1699, 4.6, [battery, study], android, 6.6, AMOLED, 120, 8, 256, 64, 5500, 191, 84, true]
    - [Phone E3, 899, 4.3, [elderly, loud, value], android, 6.7, LCD, 60, 6, 256, 13, 6000, 203, 95, false]
    - [Phone E5 Max, 1499, 4.5, [elderly, loud, large_screen, battery], android, 7.0, LCD, 90, 8, 256, 32, 7000, 228, 96, true]
    - [Phone E7, 2799, 4.6, [elderly, loud, large_screen], android, 6.9, AMOLED, 120, 12, 256, 50, 6500, 212, 94, true]
    - [Phone G7, 3299, 4.6, [gaming], android, 6.8, AMOLED, 165, 16, 256, 50, 6000, 215, 88, true]
    - [Phone P6, 3699, 4.7, [photos], android, 6.6, AMOLED, 120, 12, 256, 108, 4800, 184, 83, true]
    - [Phone M4, 2499, 4.5, [portable, commute], android, 6.1, AMOLED, 120, 12, 256, 50, 4300, 158, 82, true]
    - [Phone Z9 Fold, 7999, 4.5, [office, large_screen], android, 7.9, AMOLED, 120, 16, 256, 50, 5100, 239, 85, true]
    - [Phone L2, 1099, 4.2, [value], bitos, 6.4, LCD, 90, 6, 256, 32, 4800, 180, 82, false]

- category: tablet
  noun: {en: tablet, zh: 平板电脑}
  colours: [grey, silver]
  sizes: {128GB: 0, 256GB: 300, 512GB: 700}
  columns: [model, price, rating, uses, platform, screen_inches, panel, refresh_hz, ram_gb, storage_gb, battery_mah, weight_g]
  rows:
    - [BitPad 8, 899, 4.3, [portable, value], android, 8.7, LCD, 90, 6, 128, 5100, 335]
    - [BitPad 10, 1299, 4.5, [study], android, 10.4, LCD, 90, 8, 128, 7500, 465]
    - [BitPad 11, 1899, 4.7, [study, office], android, 11.0, LCD, 120, 8, 128, 8600, 490]
    - [BitPad 12 Pro, 3299, 4.8, [office, large_screen], android, 12.4, AMOLED, 144, 12, 128, 10000, 565]
    - [BitPad 14 Max, 4499, 4.6, [office, large_screen], android, 14.0, AMOLED, 120, 16, 128, 11200, 735]
    - [PlayTab 9, 2599, 4.6, [gaming, portable], android, 8.8, LCD, 165, 12, 128, 6550, 350]
    - [KidTab 10, 999, 4.4, [study], bitos, 10.1, LCD, 60, 4, 128, 6000, 520]

- category: laptop
  noun: {en: laptop, zh: 笔记本电脑}
  colours: [grey, silver]
  sizes: {512GB: 0, 1TB: 500, 2TB: 1200}
  columns: [model, price, rating, uses, platform, screen_inches, panel, refresh_hz, ram_gb, storage_gb, battery_hours, weight_g, warranty_months]
  rows:
    - [BitBook 13 Air, 4599, 4.7, [portable, office], windows, 13.3, AMOLED, 60, 16, 512, 17, 1050, 24]
    - [BitBook 14, 3799, 4.5, [study, office], windows, 14.0, LCD, 90, 16, 512, 13, 1380, 24]
    - [BitBook 14 Pro, 5999, 4.8, [office], windows, 14.2, AMOLED, 120, 32, 512, 15, 1460, 24]
    - [BitBook 16 Pro, 7499, 4.7, [office, large_screen], windows, 16.0, AMOLED, 120, 32, 512, 12, 1890, 24]
    - [StudyBook 15, 2999, 4.3, [study, value], windows, 15.6, LCD, 60, 16, 512, 10, 1650, 24]
    - [StormBook 16, 8299, 4.6, [gaming], windows, 16.0, LCD, 240, 32, 512, 6, 2400, 24]
    - [FlipBook 13, 5299, 4.4, [portable, study], windows, 13.5, AMOLED, 90, 16, 512, 14, 1240, 24]

- category: watch
  noun: {en: watch, zh: 智能手表}
  colours: [black, silver, green, pink]
  columns: [model, price, rating, uses, works_with, screen_inches, panel, battery_days, weight_g, water_resistance, heart_rate, blood_oxygen, gps]
  rows:
    - [WatchFit, 599, 4.7, [sport, home], [], 1.82, AMOLED, 14, 28, 5ATM, true, true, false]
    - [TrailWatch, 1299, 4.8, [sport, battery], [], 1.43, AMOLED, 21, 52, 10ATM, true, true, true]
    - [PaceWatch, 899, 4.6, [sport], [android], 1.32, AMOLED, 12, 31, 5ATM, true, true, true]
    - [CityWatch, 1099, 4.5, [commute, office], [android], 1.5, AMOLED, 5, 41, IP68, true, true, true]
    - [CareWatch, 699, 4.5, [elderly], [], 1.9, LCD, 9, 38, IP68, true, true, true]
    - [KidWatch, 399, 4.3, [study], [], 1.4, LCD, 4, 44, IPX7, false, false, true]
    - [StepLoop 5, 199, 4.4, [sport, value], [], 1.47, AMOLED, 16, 16, 5ATM, true, false, false]
    - [StepLoop 6, 279, 4.6, [sport, portable], [], 1.62, AMOLED, 18, 17, 5ATM, true, true, false]

- category: earphones
  noun: {en: earbuds, zh: 真无线耳机}
  colours: [black, white, blue, pink]
  columns: [model, price, rating, uses, form, noise_cancelling, battery_hours, battery_case_hours, weight_g, water_resistance, bluetooth, hi_res]
  rows:
    - [AirX, 399, 4.7, [sport, portable], in_ear, ANC, 8, 30, 5.2, IPX4, 5.3, null]
    - [BeatDots, 129, 4.2, [value], in_ear, none, 6, 24, 4.1, IPX4, 5.2, false]
    - [HushPods, 599, 4.6, [commute], in_ear, hybrid_anc_transparency, 9, 36, 5.6, IPX4, 5.4, true]
    - [RunClip, 299, 4.4, [sport], open_ear, none, 10, 32, 7.8, IPX5, 5.3, false]
    - [SwimLoop, 799, 4.5, [sport], open_ear, none, 9, null, 29, IP68, 5.3, false]
    - [GameDots, 349, 4.3, [gaming], in_ear, ANC, 7, 28, 4.8, IPX4, 5.4, false]
    - [ToneGem, 999, 4.8, [music], in_ear, hybrid_anc_transparency, 8, 32, 5.9, IPX4, 5.4, true]

- category: earphones
  noun: {en: headphones, zh: 头戴式耳机}
  colours: [black, white, grey]
  columns: [model, price, rating, uses, form, noise_cancelling, battery_hours, weight_g, water_resistance, hi_res]
  rows:
    - [BandPro, 699, 4.6, [commute, music, office], over_ear, hybrid_anc_transparency, 40, 258, not_waterproof, true]
    - [StudioArc, 1499, 4.8, [music], over_ear, hybrid_anc_transparency, 50, 285, not_waterproof, true]
    - [DeskCall, 459, 4.4, [office, study], over_ear, ANC, 35, 190, not_waterproof, false]
    - [RaidSet, 549, 4.5, [gaming], over_ear, none, 45, 305, not_waterproof, false]
    - [EasyEar, 199, 4.1, [value, study], over_ear, none, 30, 175, not_waterproof, false]

- category: speaker
  noun: {en: speaker, zh: 智能音箱}
  colours: [white, black, grey, blue]
  columns: [model, price, rating, uses, works_with, power_w, loudness_db, weight_g, water_resistance, hi_res]
  rows:
    - [SoundBox Mini, 299, 4.6, [home], [], 10, 88, 420, not_waterproof, false]
    - [SoundBox Max, 899, 4.7, [home, music, loud], [], 60, 100, 2300, not_waterproof, true]
    - [TrekTune, 399, 4.5, [portable, sport], [], 20, 92, 560, IPX7, false]
    - [CineBar, 1299, 4.6, [music, loud], [], 120, 103, 2900, not_waterproof, true]
    - [PocketTune, 149, 4.2, [portable, value], [], 5, 82, 190, IPX5, false]
    - [HomeView, 549, 4.4, [home, elderly], [android, bitos], 15, 90, 860, not_waterproof, false]

- category: vacuum
  noun: {en: robot vacuum, zh: 扫地机器人}
  colours: [white, black]
  columns: [model, price, rating, uses, suction_pa, battery_hours, mopping, self_emptying, published]
  rows:
    - [S10 Pro, 1999, 4.7, [home, pets], 6000, 3, true, true, true]
    - [S20 Ultra, 3799, 4.8, [home, pets], 11000, 3.5, true, true, true]
    - [S8 Plus, 1399, 4.5, [home], 4500, 2.5, true, false, true]
    - [S6 Lite, 899, 4.3, [home, value], 3000, 2, false, false, true]
    - [S12 Slim, 2499, 4.5, [home], 7000, 2.5, true, true, true]
    - [S5 Classic, 1299, 4.1, [home], 2200, 1.5, false, false, false]

- category: camera
  noun: {en: camera, zh: 智能摄像头}
  colours: [white, black]
  sizes: {32GB: 0, 128GB: 60}
  columns: [model, price, rating, uses, works_with, camera_mp, night_vision, water_resistance]
  rows:
    - [HomeEye 2, 169, 4.4, [home, value], [], 3, true, not_waterproof]
    - [HomeEye 4, 299, 4.7, [home, pets], [], 8, true, not_waterproof]
    - [YardEye, 449, 4.5, [home], [], 5, true, IP68]
    - [DoorEye, 399, 4.4, [home], [android, bitos], 5, true, IPX5]

- category: light
  noun: {en: lamp, zh: 智能台灯}
  colours: [white, black, green]
  columns: [model, price, rating, uses, lumens, power_w]
  rows:
    - [GlowDesk, 199, 4.6, [study, home], 900, 12]
    - [GlowBed, 129, 4.5, [home], 400, 7]
    - [GlowArc, 499, 4.7, [office, home], 1800, 24]
    - [GlowDot, 69, 4.2, [home, value], 150, 3]

- category: lock
  noun: {en: door lock, zh: 智能门锁}
  colours: [black, silver]
  columns: [model, price, rating, uses, works_with, fingerprint, nfc, battery_days, warranty_months]
  rows:
    - [SafeKey 1, 899, 4.4, [home], [], true, false, 365, 36]
    - [SafeKey 3, 1599, 4.7, [home, elderly], [], true, true, 300, 36]
    - [SafeKey 5, 2499, 4.6, [home], [android], true, true, 180, 36]

- category: purifier
  noun: {en: air purifier, zh: 空气净化器}
  colours: [white, grey]
  columns: [model, price, rating, uses, room_m2, power_w]
  rows:
    - [PureRoom 20, 599, 4.4, [home, value], 20, 27]
    - [PureRoom 45, 1199, 4.7, [home, pets], 45, 38]
    - [PureRoom 80, 2299, 4.6, [home], 80, 62]

- category: microphone
  noun: {en: microphone, zh: 麦克风}
  colours: [black, white]
  columns: [model, price, rating, uses, weight_g, hi_res]
  rows:
    - [ClipVoice, 249, 4.4, [portable], 12, false]
    - [DeskVoice, 399, 4.6, [office, gaming], 480, true]
    - [StageVoice, 699, 4.5, [music], 310, true]
