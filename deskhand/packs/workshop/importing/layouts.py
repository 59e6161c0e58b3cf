"""The tables of a workshop's folder, and what people call them and their columns."""

from deskhand.sdk.importing import Layout


def _words(text: str) -> list[str]:
    return text.split("|") if text else []


def _layout(
    name: str, required: str, numbers: str = "", dates: str = "", /, **columns: str
) -> Layout:
    return Layout(
        name=name,
        columns={column: _words(others) for column, others in columns.items()},
        required=required.split(),
        numbers=numbers.split(),
        dates=dates.split(),
    )


_PLATE = (
    "plate|registration|reg|reg no|registration number|licence plate|license plate|number plate"
    "|车牌号|车牌"
)
_SKU = "sku|part number|part no|part code|配件编号|配件号|零件号"

LAYOUTS = {
    layout.name: layout
    for layout in (
        _layout(
            *("terms", "labour_rate opens closes", "labour_rate"),
            labour_rate="labor rate|hourly rate|rate|工时单价|工时费",
            currency="币种|货币",
            opens="open|opening time|开门时间|上班时间",
            closes="close|closing time|关门时间|下班时间",
            days="opening days|open days|营业日",
            distance_unit="里程单位",
        ),
        _layout(
            *("vehicles", "plate make model", "mileage"),
            plate=_PLATE,
            make="brand|manufacturer|品牌",
            model="车型",
            year="model year|年款|年份",
            vin="chassis number|车架号",
            platform="平台",
            mileage="odometer|km|miles|里程|里程数",
            fault_codes="codes|dtc|dtcs|故障码",
        ),
        _layout(
            *("history", "plate date work", "", "date"),
            plate=_PLATE,
            date="service date|日期|维修日期",
            work="work done|description|维修内容|维修项目",
        ),
        _layout(
            *("operations", "code name hours", "hours labour"),
            code="code|operation code|op code|job code|id|项目编号|编号",
            name="name|description|operation|job|项目名称|名称",
            hours="labour hours|labor hours|time|工时",
            trade="skill|工种",
            labour="labor|labour price|labor price|工时费",
            per_item="按件",
            also_called="aliases|别名",
        ),
        _layout(
            *("parts", "sku name price stock", "price stock"),
            sku=f"{_SKU}|code|编号",
            name="name|description|part name|配件名称|名称",
            price="price|sale price|selling price|retail price|unit price|售价|单价",
            stock="stock|in stock|on hand|quantity|qty|库存|库存数量",
            lead_days="lead time|订货天数",
            substitutes="substitute|alternatives|替代件",
        ),
        _layout(
            *("operation_parts", "operation sku"),
            operation="operation code|op code|job code|code|项目编号",
            sku=f"{_SKU}|part",
            quantity="qty|数量",
            fits="platform|model|适用车型",
        ),
        _layout(
            *("technicians", "name", "", "away_until"),
            name="name|technician|姓名|技师",
            id="number|staff number|工号|编号",
            trades="trade|skills|工种",
            account="login|账号",
            away_until="leave until|休假至",
        ),
        _layout("bays", "bay", bay="bay|id|name|工位"),
        _layout("fault_codes", "code meaning", code="dtc|故障码", meaning="description|含义|说明"),
        _layout(
            *("known_faults", "symptoms cause repairs"),
            symptoms="symptom|故障现象|现象",
            cause="原因",
            repairs="operations|维修项目",
        ),
    )
}

# What the name of a file or a sheet holds. The longest that fits decides.
FILE_NAMES = {
    "terms": _words("terms|settings|基本信息|设置"),
    "vehicles": _words("vehicle|cars|车辆"),
    "history": _words("history|vehicle history|vehicles history|维修记录|维修历史"),
    "operations": _words("operation|repairs|维修项目|工时"),
    "parts": _words("parts|stock|配件|库存"),
    "operation_parts": _words(
        "operation parts|operations parts|repair parts|项目配件|维修项目配件"
    ),
    "technicians": _words("technician|mechanics|技师"),
    "bays": _words("bays|工位"),
    "fault_codes": _words("fault codes|故障码"),
    "known_faults": _words("known faults|已知故障"),
}

TEMPLATES = {f"{name}.csv": list(layout.columns) for name, layout in LAYOUTS.items()}
