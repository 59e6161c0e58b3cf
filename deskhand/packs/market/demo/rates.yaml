# Dollars for one unit: round figures of about the size that they had in mid-2024, from no publication.
{
  EUR: "1.08", GBP: "1.27", CHF: "1.11", CAD: "0.73", AUD: "0.67", NZD: "0.61", SGD: "0.74",
  CNY: "0.138", HKD: "0.128", TWD: "0.031", JPY: "0.0063", KRW: "0.00073", INR: "0.012", IDR: "0.000061",
  THB: "0.027", VND: "0.000039", PHP: "0.017", MYR: "0.21", MXN: "0.055", BRL: "0.18", CLP: "0.00107",
  COP: "0.00024", PEN: "0.26", SEK: "0.094", NOK: "0.094", DKK: "0.144", PLN: "0.25", TRY: "0.03",
  AED: "0.272", SAR: "0.267", ZAR: "0.055"
}
