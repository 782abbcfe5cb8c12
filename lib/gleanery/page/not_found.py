"""The words, in lower case, by which a page says that it does not exist."""

import re

NOT_FOUND = re.compile(
    r"^\W*(?:(?:error|fehler|erreur|http|oops)\W*)?(?:404|410)(?:\W*$|\W+(?:error|page|not|file)\b|\s*[-–|:])"
    r"|^\W*(?:not found|nothing (?:found|here))\W*$|error 404|404 error"
    r"|\b(?:page|file|article|product|content|url|post|item)\b[^.]{0,45}"
    r"(?:(?:not|n['’]t|cannot) (?:be )?(?:found|exist|available)|no longer (?:exists|available))"
    r"|(?:n['’]t|not|unable to) (?:seem to )?find (?:that|the|this|what) (?:page|you)"
    r"|seite[^.]{0,40}(?:nicht gefunden|existiert nicht)|page (?:introuvable|non trouvée)"
    r"|page[^.]{0,40}n['’]existe p"
    r"|p[áa]gina (?:no encontrada|não encontrada|non trovata|niet gevonden)|nie znaleziono strony"
    r"|strona nie (?:istnieje|została)|страница не найдена|sayfa bulunamadı|σελίδα δεν βρέθηκε"
    r"|页面(?:不存在|未找到)|找不到(?:页面|網頁)|ページが見つかりません|페이지를 찾을 수 없|الصفحة غير موجودة"
)
TITLE_PARTS = re.compile(r" [-–—|·] ")
