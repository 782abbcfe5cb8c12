# English. docs/books.md explains each kind of cue.
version: 1
cues:
  and: and
  by: by
  with: with
  authors: author, authors, author(s), written, prepared, text, lead author*, main author*, principal author*,
    report author*, authored, a novel, a report, a study, a memoir, poems, stories, essays,
    senior contributing author*, coordinating author*, coordinating lead author*, co-author*, coauthor*
  editors: edited, editor, editors, editor(s), ed., eds., eds, ed, compiled, volume editor*, co-edited,
    editor-in-chief, editors-in-chief, editor in chief, selected, special issue editor*, guest editor*,
    topic editor*, book editor*, scientific editor*, academic editor*
  others: translat*, illustrat*, foreword, preface, afterword, introduction, introduced, prologue, epilogue,
    photograph*, photo, photos, drawings, pictures, maps, cover, design*, typeset*, layout, proofread*, index*,
    contribution*, contributor*, contributing, assistance, assisted, collaboration, review*, revised, supervis*,
    advisor*, adviser*, examiner*, committee, board, copyedit*, copy-edit*, copy edit*, production, composition,
    printed, produced, funded, sponsored, supported, approved, managing editor*, executive editor*, project editor*,
    acquisition*, development* editor*, technical editor*, senior editor*, associate editor*, assistant editor*,
    commissioning editor*, consulting editor*, founding editor*, general editor*, chief editor*, editorial, founded,
    dedicated, memory, honor, honour, artwork, art, notes, director*, president, secretary, minister, administrator,
    commissioner, manager, adapted, converted, also, praise, books, presented to, presented by, thanks, commissioned
  series: series, studies in, studies on, lecture notes, monographs, textbooks in, texts in, classics, library of,
    volume, vol., no., number, working paper*, technical report, research report, special publication, briefs
  numbering: volume, vol., no., number
  series_staff: series editor*, general editor*, editorial board, advisory board, editorial committee, founding editor*,
    chief editor*, series edited, editorial advis*, book series, this series
  published_by: published by, publisher, publishers, published for * by, issued by, published and distributed by,
    printed and published by, published in * by, publishing house
  publisher_words: press, presses, publisher, publishers, publishing, publications, books, imprint, media, & sons,
    and sons, printing office, stationery office, publications office
  publisher_label: publisher, publishers
  not_publishers: other books, these books, our books, its books, books by, books in, social media, new media,
    mass media, digital media, the media, media studies, espresso book, printing press, imprint of, division of
  after_publisher: in, on behalf, under, as, is, for the, with, at, in association, and printed, and distributed, to
  organisations: universit*, college, institut*, school of, department, dept., faculty, laborator*, centre for,
    center for, ministry, agency, office of, office for, bureau, commission, council, foundation, society of,
    society for, association, academy, corporation, consortium, federation, united nations, division of,
    research program, committee on, board on, division on
  groups: centre, center, office, society, organization, organisation, museum, bank, government, authority,
    administration, programme, company, group, team, project, trust, fund, union, survey, service, committee,
    hospital, division, network, community, alliance, forum, parliament, library, school, developers, contributors
  thesis: thesis, dissertation, submitted, fulfil*, degree of, doctor of, master of, bachelor of
  jobs: professor*, lecturer, fellow, emeritus, emerita, researcher, instructor, author of, consultant, engineer,
    scientist, dean, head of, secretary, chair, chairman, chairwoman, chairperson, co-chair*
  honorifics: dr, prof, professor, sir, dame, mr, mrs, ms, rev, phd, ph.d, m.d, md, msc, m.sc, bsc, b.sc, mba, m.a,
    b.a, frs, obe, mbe, cbe, esq, rn, mph, cpa, p.e, ll.d, d.d
  edition: edition, edn, ed.
  edition_words: revised, updated, expanded, enlarged, corrected, and, new, fully, completely, international,
    global, english, american, paperback, hardcover, hardback, digital, electronic, ebook, print, the, this, is
  version: version, release, revision, draft, updated, last updated, last revised, compiled, v.
  published: published, first published, publication date, date of publication, year of publication, issued,
    release date, first printing, first printed, publication year
  reprint: reprint*, printing, impression, printed, transferred to, reissued
  deposit: legal deposit
  original: originally published, original edition, original title, originally appeared, translation from,
    translation of, translated from, first published as, previously published, previous edition*, original isbn,
    isbn of the original, authorized translation, authorised translation, original english, based on, adapted from,
    replaces, supersedes, also available in, also published in, also issued in, aussi disponible, companion volume,
    reprint of, republication of, revised edition of, rev. ed. of, original * edition, was printed in,
    was published in, was first published, first published in * as, first published in * under, published in * as,
    from the * edition, from the * language edition, originally issued, earlier edition
  this_edition: this edition, this translation, this * edition, english translation, english edition,
    english language edition, translation copyright, translation ©
  imprint: all rights reserved, rights reserved, library of congress, british library, cataloging, cataloguing,
    catalogue record, printed in, printed and bound, no part of this, first published, published by, typeset,
    cover design, cover image, permission is granted, licensed under, printing history, public domain, trademark*,
    suggested citation, recommended citation, colophon, project gutenberg, release date, no restrictions
  rights: all rights, rights reserved, some rights, public domain, licensed under, this work is, this book is
  printed_in: printed in, printed on, printed and bound, printed by
  catalogue: cataloging, cataloguing
  as_published: as published, version published, later version, license published, licence published
  other_isbn: set, series isbn, previous edition, original, complete set
  citing: et al., pp., vol., proceedings, journal, retrieved, accessed, in:, eds.
  contributors: contributors, list of contributors, notes on *, about the *, list of *
  articles: the, a, an
  licence: license, licence, later version, as published, terms of
  credits: cover, photo*, image*, illustration*, figure*, map, maps, font*, logo, artwork, excerpt*, quotation*,
    lyrics, reproduced, reprinted by, reprinted with, reprinted from, courtesy, foreword, epigraph
  print: print, printed, pbk, pb, hbk, hb, hc, ppb, paperback, hardback, hardcover, softcover, softback, hard cover,
    soft cover, hardbound, softbound, paperbound, cloth, clothbound, paper, cased, bound, pod, p-isbn, spiral,
    library binding, trade
  electronic: ebook*, e-book*, ebk, eb, eisbn, e-isbn, electronic, digital, online, on-line, web, pdf, epdf, e-pdf,
    updf, epub*, e-pub, mobi*, kindle, html, xml, azw3, obook, oebook, ebpdf, internet, open access, oa
  contents: contents, table of contents, detailed contents, content, contents in detail, detailed table of contents
  brief_contents: brief contents, contents at a glance, short contents, contents in brief, summary of contents
  lists: list of figures, list of tables, list of illustrations, figures, tables, illustrations, list of boxes
  headings: preface, foreword, acknowledg*, introduction, abstract, dedication, about the author*, about this book,
    copyright, colophon, index, references, bibliography, executive summary, abbreviations, glossary, notes,
    contributors, disclaimer, license, licence, credits, title page, cover, front cover, half title, untitled
  adverts: also by, also available, also from, by the same author, other books, other titles, more titles,
    related titles, in this series, in the series, in the same series, titles in, books in, forthcoming,
    you may also, further reading, recent titles, recently published, bibliography, references, books by,
    published titles, titles include, more from, more books, new from, available from, other publications,
    related publications, other volumes, previous volumes, volumes in
  dedication: to my, for my, to our, for our, dedicated to, in memory, to the memory, in loving memory, for, to
  citation: suggested citation, recommended citation, citation, how to cite, cite as, cite this *, please cite,
    should be cited as, may be cited as, attribution, preferred citation, cite the work as follows
  paper: abstract, keywords, key words, index terms, received, accepted, corresponding author, journal of,
    arxiv, ccs concepts, acm reference format, preprint, proceedings of, et al.
  part: part, section, book, unit
  chapter: chapter, appendix, annex, lesson, lecture
  page: page, p., pp.
  months: january, february, march, april, may, june, july, august, september, october, november, december, jan,
    feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec, spring, summer, autumn, fall, winter, semester, term
  small_words: the, a, an, of, and, or, in, on, for, to, with, from, at, by, into, through, without, about, between,
    under, against, as, its, your, our, my, their, how, what, why, is, are, not, via, using, across, towards,
    toward, beyond, after, among, versus
  common_words: guide, manual, handbook, book, textbook, report, history, theory, practice, science, data, world,
    new, modern, basic*, advanced, applied, complete, practical, essential*, system*, method*, analysis, design,
    research, study, studies, review, annual, final, national, global, public, social, human, open, free, life,
    language*, policy, health, energy, water, food, climate, change, war, novel, stories, poems, essays, volume,
    course, tutorial, primer, reference, user*, software, computer*, digital, web, business, first, second,
    principles, elements, concepts, matters, american, european, english, british, strategy, plan, made, easy,
    *tion, *tions, *sion, *ology, *ics, *ment, *ments, *ness, *ity, *ities, *ism, *ical, *ional, *graphy, *ive,
    *ives, *ies, *ance, *ence, *ship, *ture, *tures, *ming, *ting, *ping, *sing, ability, academic, access, account,
    accounting, acoustics, acting, active, adult, adventure, adventures, affairs, africa, african, against, age,
    agenda, agile, aid, air, algebra, algorithm*, alternative*, america, anatomy, ancient, animal*, answers,
    approach, approaches, arab, architecture*, archive*, area, areas, art, artificial, arts, asia, asian, aspects,
    assembly, atlas, atomic, audio, australian, automata, background, bad, balance, banking, battle, beautiful,
    beauty, beginner*, beginning*, behavior, behaviour, being, better, bible, big, biological, birds, blood, body,
    border*, brain, brief, broken, budget, building*, calculus, canadian, cancer, capital, carbon, care, career,
    case, cases, cell, cells, central, century, challenge*, changes, changing, chaos, chemical, chemistry,
    childhood, children, china, chinese, choice, cinema, circuits, citizen*, city, civic, civil, class, classic,
    classroom, clean, clinical, cloud, code, coding, collected, colonial, color, colour, command, commerce, common,
    commons, companion, comparative, compiler*, complex, concise, concrete, conflict*, consumer, contemporary,
    context, control, cookbook, cooking, core, corporate, country, creative, crime, criminal, crisis, critical,
    cultural, current, curriculum, cyber, daily, dark, database*, days, dead, death, debate*, deep, defense,
    defence, democracy, democratic, desktop, developer*, dictionary, differential, disaster*, discourse, discovery,
    discrete, disease*, distributed, domain, dream*, driven, drug*, dynamic, earth, eastern, economic, economy,
    effect*, electric, electronic, elementary, embedded, empire, encyclopedia, end, engine, engineering, engines,
    enterprise, environmental, equations, era, error, essay, europe, everyday, everything, evolutionary, example*,
    exercise*, experimental, expert, explained, exploring, family, fares, fashion, fast, features, federal, female,
    feminist, fiction, film, finance, financial, finite, fire, fiscal, fluid, foreign, formal, framework*, freedom,
    frontiers, fundamental*, future, futures, game, games, garden*, gender, general, genetic, geometry, getting,
    god, golden, governance, grammar, graph, graphs, great, greek, growth, guidance, guidelines, hacker*, hacking,
    happy, hard, hardware, heart, heritage, hidden, higher, historic, home, horizons, housing, ideas, illustrated,
    image*, impact*, indian, indigenous, industrial, industry, insights, integrated, intermediate, internals,
    international, internet, introductory, inquiry, islam, islamic, issues, japanese, jewish, jobs, journey*,
    justice, kernel, knowledge, lab, labor, labour, landscape*, last, latin, laws, leaders, learn, learning,
    lecture*, legacy, legal, lessons, letters, liberal, line, linear, lines, linux, literacy, literary, lives,
    living, local, logic, lost, machine*, magic, making, management, manifesto, maps, marine, market*, mastering,
    material*, math, mathematical, matrix, meaning, measure, mechanical, media, medical, medicine, medieval,
    memoir*, memory, mental, middle, military, mind, minds, mobile, model*, molecular, money, moral, music, musical,
    myth*, narrative*, nation, native, natural, network*, neural, night, nonlinear, northern, notebook, notes,
    nuclear, number*, numerical, nursing, object, objects, ocean, official, old, online, optimal, orders, organic,
    oriented, origins, outlook, overview, paper, papers, parallel, past, path, pathways, pattern*, peace, people,
    performance, personal, perspective*, philosophy, planet, planning, plant*, play, pocket, poetry, political,
    popular, portrait, poverty, pragmatic, primary, private, problem*, process*, product*, professional, program*,
    progress, project*, proof*, property, protocol*, python, quality, quantum, queer, questions, quick, race,
    radical, rail, railway*, reader, reading*, real, reason, recipes, reform, regional, religion, religious,
    renewable, resource*, response, results, rethinking, rights, rise, risk*, river*, road*, robot*, role, rules,
    rural, safety, school, schools, scientific, sea, search, secret*, sector, secure, selected, self, server,
    service*, sexual, signal*, silent, simple, skills, slow, smart, society, solar, sound, source*, southern,
    soviet, space*, spanish, spatial, special, spirit, sport*, standard*, started, state, states, step, stochastic,
    story, strategic, structural, student*, style, supply, support, sustainable, syntax, systems, tale, tales,
    teacher*, teaching, technical, technique*, terms, test, testing, text, texts, things, think, thinking, thought*,
    time, times, today, tool*, topics, trade, training, trains, transport, travel, treatise, trends, truth, type,
    types, understanding, unit, united, unix, urban, values, view, violence, virtual, visual, voice*, voices, wars,
    waste, way, ways, wealth, welfare, western, wild, wireless, woman, women, word, words, work, workbook, workers,
    working, works, writing*, year, years, youth, *ological, *ability, *ously, *ized, *ised, *izing, *ating, *ected,
    *ogy, *omy, *ency, *ancy, law, fair
  genres: a novel, a memoir, poems, stories, essays, lecture notes, course notes, proceedings, a biography,
    a history, a primer, a reader, an introduction
  other_works: author of, authors of, bestselling author, best-selling author
  earlier_record: cataloged the first, catalogued the first, cataloged the earlier, catalogued the earlier,
    cataloged an earlier, cataloged the previous, catalogued the previous
  praise: praise for, advance praise, early praise, also by, what readers are saying
  title_label: title
  collectives: team, developers, contributors, community, development group, working group, documentation project
  imprint_headings: copyright, colophon, imprint, legal notice, legal notices, publication details, copyright notice
ordinals: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, thirteenth,
  fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth]
patterns:
  - name: imprint_sentence
    field: publisher
    pattern: 'This (?P<value>[A-Z][^\n]{2,50}?) imprint is'
  - name: imprint_sentence
    field: publisher
    pattern: '^(?:An? )?(?P<value>[A-Z][^\n,]{2,50}?)(?: is|,)\s+an\s+imprint\s+of'
  - name: published_by
    field: publisher
    pattern: '(?:[Pp]ublished|PUBLISHED)\s+(?:(?:in|IN|on|simultaneously|\d{4})\b[^.:;©]{0,70}?\s+)(?:by|BY):?\s+(?P<value>.+)'
  - name: produced_by
    field: publisher
    pattern: 'This (?:report|book|publication|document|work) (?:was|is) (?:produced|issued|a (?:product|publication)) (?:by|of) (?P<value>.+)'
  - name: moral_right
    field: authors
    pattern: '[Tt]he\s+(?:moral\s+)?rights?\s+of\s+(?P<value>[^©]{5,200}?)\s+to\s+be\s+identified\s+as\s+(?:the\s+)?authors?\s+of\s+(?:this|the\s+[Ww]ork)'
  - name: moral_right
    field: editors
    pattern: '[Tt]he\s+(?:moral\s+)?rights?\s+of\s+(?P<value>[^©]{5,200}?)\s+to\s+be\s+identified\s+as\s+(?:the\s+)?(?:editors?|authors?\s+of\s+the\s+editorial)'
  - name: moral_right
    field: authors
    pattern: '^(?P<value>[^\n©]{5,120}?)\s+(?:has|have)\s+asserted\s+(?:his|her|their)\s+(?:moral\s+)?rights?[^©]{0,110}?identified\s+as\s+(?:the\s+)?[Aa]uthor'
  - name: labelled
    field: title
    pattern: '^Title: (?P<value>[^\n/|]{2,150})$'
  - name: licence_sentence
    field: title
    pattern: '^(?P<value>[A-Z][^\n©]{2,120}?) (?:© \d{4} )?by [^\n]{5,100}? is licensed under'
  - name: licence_sentence
    field: authors
    pattern: '^[A-Z][^\n]{2,120}? by (?P<value>[^\n]{5,100}?) is licensed under'
  - name: labelled
    field: year
    pattern: '(?i)\b(?:publication year|year of publication):?\s+(?P<value>\d{4})'
  - name: imprint_sentence
    field: publisher
    pattern: 'incorporates the imprints? (?P<value>.+)'
  - name: citation
    field: editors
    pattern: '[a-z]{3}\.\s+(?P<value>[A-Z][\w''-]+,\s+[A-Z]\.[^:©()]{0,500}?),?\s+\(?[Ee]ds?\.'
  - name: citation
    field: publisher
    pattern: '\b[Ee]ds?\.[)\].]*\s+(?P<value>[A-Z][^,:\d]{3,70}),\s+[A-Z]'
