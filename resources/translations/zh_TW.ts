<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_TW">
<context>
    <name></name>
    <message>
        <source>&quot;{key}&quot; is given twice</source>
        <translation>&quot;{key}&quot; 出現了兩次</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; belongs to no step. Put it under the checkbox that it checks.</source>
        <translation>「{line}」不屬於任何步驟。請放到它所檢查的核取方塊下方。</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; expects a failure, so its label must be `Verify fails:`.</source>
        <translation>「{line}」預期會失敗，因此標籤必須是 `Verify fails:`。</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; has backticks that do not pair up; put a command that holds backticks between double ones.</source>
        <translation>「{line}」的反引號不成對；含有反引號的指令請用雙反引號括住。</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; has more code after its command, which would not be checked; make it part of the command, or leave it out.</source>
        <translation>「{line}」的指令後面還有其他程式碼，那部分不會被檢查；請併入指令或刪除。</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; has no command in backticks right after the label.</source>
        <translation>「{line}」的標籤後面沒有緊接著以反引號括住的指令。</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; is indented so far that it is a code block.</source>
        <translation>「{line}」縮排太深，成了程式碼區塊。</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; is not read as a check; the label must be `Verify:` or `Verify fails:`.</source>
        <translation>「{line}」不會被當成檢查；標籤必須是 `Verify:` 或 `Verify fails:`。</translation>
    </message>
    <message>
        <source>&amp;About CTOR Desktop</source>
        <translation>關於 CTOR Desktop(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Archive session</source>
        <translation>封存工作階段(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Close session</source>
        <translation>關閉工作階段(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Compact</source>
        <translation>壓縮(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Delete session…</source>
        <translation>刪除工作階段(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Desktop notifications</source>
        <translation>桌面通知(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Edit the plan under review</source>
        <translation>編輯審閱中的計畫(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Find in conversation</source>
        <translation>在對話中尋找(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Keyboard shortcuts</source>
        <translation>鍵盤快速鍵(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;MCP servers…</source>
        <translation>MCP 伺服器(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>使用手冊(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;New session</source>
        <translation>新增工作階段(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Next session</source>
        <translation>下一個工作階段(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open folder…</source>
        <translation>開啟資料夾(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Plan mode</source>
        <translation>計畫模式(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Previous session</source>
        <translation>上一個工作階段(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>結束(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Resume</source>
        <translation>繼續(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Review</source>
        <translation>審閱(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Settings…</source>
        <translation>設定(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Sidebar</source>
        <translation>側邊欄(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>+ starts a session there</source>
        <translation>按 + 可在此新增工作階段</translation>
    </message>
    <message>
        <source>, </source>
        <translation>、</translation>
    </message>
    <message>
        <source>- and {count} more</source>
        <translation>- 還有 {count} 項</translation>
    </message>
    <message>
        <source>/diff takes nothing, or one of these: {scopes}.</source>
        <translation>/diff 後面可以不加內容，或加上其中之一：{scopes}。</translation>
    </message>
    <message>
        <source>A background command is serving at {link}</source>
        <translation>背景指令正在 {link} 提供服務</translation>
    </message>
    <message>
        <source>A background command keeps its files, variables and open connections until it ends.</source>
        <translation>背景指令在結束前會保留它的檔案、變數和已開啟的連線。</translation>
    </message>
    <message>
        <source>A background command may have served it the new code.</source>
        <translation>背景指令可能已把新的程式碼提供給它。</translation>
    </message>
    <message>
        <source>A backslash in JSON must be doubled, as in C:\\Users</source>
        <translation>JSON 中的反斜線必須寫兩次，例如 C:\\Users</translation>
    </message>
    <message>
        <source>A changed file is too large for a snapshot, or is a submodule.</source>
        <translation>有個變更的檔案太大，無法建立快照，或者它是子模組。</translation>
    </message>
    <message>
        <source>A check runs outside the sandbox</source>
        <translation>有一項檢查在沙箱之外執行</translation>
    </message>
    <message>
        <source>A checkout of its own needs a repository with a commit and the sandbox on Linux, with plan.commit on and plan.checkout set to copy.</source>
        <translation>專屬的工作副本需要已有提交的儲存庫和 Linux 上的沙箱，並且 plan.commit 已開啟、plan.checkout 設為 copy。</translation>
    </message>
    <message>
        <source>A coding agent whose plan is a contract.</source>
        <translation>把計畫當作契約的程式設計代理。</translation>
    </message>
    <message>
        <source>A command; * stands for any text</source>
        <translation>一個指令；* 代表任意文字</translation>
    </message>
    <message>
        <source>A commit or a push is under way. Wait for it, or cancel it.</source>
        <translation>正在提交或推送。請等它完成，或取消它。</translation>
    </message>
    <message>
        <source>A file of instructions was left out. {error}</source>
        <translation>有一個指示檔案未被採用。{error}</translation>
    </message>
    <message>
        <source>A file, or all in a folder</source>
        <translation>一個檔案，或資料夾中的所有檔案</translation>
    </message>
    <message>
        <source>A follow-up adds a task to this session&apos;s run, as in /follow-up rename the flag.</source>
        <translation>後續變更會為這個工作階段的執行加上一項任務，例如 /follow-up rename the flag。</translation>
    </message>
    <message>
        <source>A fresh agent looks for faults in the run&apos;s work.</source>
        <translation>由全新的代理在這次執行的成果中尋找缺陷。</translation>
    </message>
    <message>
        <source>A git {operation} is in progress. Finish or abort it first.</source>
        <translation>git {operation} 正在進行中。請先完成或中止。</translation>
    </message>
    <message>
        <source>A grant for every project; also env, env_file, socket and folder</source>
        <translation>適用於所有專案的授權；另有 env、env_file、socket 和 folder</translation>
    </message>
    <message>
        <source>A granted server cannot see the run&apos;s work</source>
        <translation>已授權的伺服器看不到這次執行的成果</translation>
    </message>
    <message>
        <source>A header&apos;s name must be one word, such as X-Team. Its value is given separately.</source>
        <translation>標頭名稱必須是一個詞，例如 X-Team。它的值要另外填寫。</translation>
    </message>
    <message>
        <source>A hook refused, and nothing was changed. Mend what it names, and try again.</source>
        <translation>掛鉤拒絕了，沒有做任何變更。請修正它指出的問題，然後重試。</translation>
    </message>
    <message>
        <source>A hook refuses the task&apos;s commit</source>
        <translation>掛鉤拒絕了這項任務的提交</translation>
    </message>
    <message>
        <source>A host on the network</source>
        <translation>網路上的一部主機</translation>
    </message>
    <message>
        <source>A key for {title} is in your environment.</source>
        <translation>環境變數中已有 {title} 的金鑰。</translation>
    </message>
    <message>
        <source>A message carries {limit} files, so it lacks these: {names}</source>
        <translation>一則訊息最多附帶 {limit} 個檔案，所以沒有附上這些：{names}</translation>
    </message>
    <message>
        <source>A message for your commit (optional)</source>
        <translation>你的提交訊息（選填）</translation>
    </message>
    <message>
        <source>A message holds some text, and at most 1 MB. Put a longer one in a file and name that.</source>
        <translation>訊息必須有文字，且不能超過 1 MB。更長的內容請存成檔案，再提及該檔案。</translation>
    </message>
    <message>
        <source>A message was too long for this model, so it got the start and the end.</source>
        <translation>有一則訊息對這個模型來說太長，模型只收到了開頭和結尾。</translation>
    </message>
    <message>
        <source>A new one holds the work that was saved at your last message.</source>
        <translation>新的工作副本包含你上一則訊息時儲存的成果。</translation>
    </message>
    <message>
        <source>A note for the agent (optional)</source>
        <translation>給代理的備註（選填）</translation>
    </message>
    <message>
        <source>A plan is being carried out</source>
        <translation>有計畫正在執行</translation>
    </message>
    <message>
        <source>A plan is waiting for your review.</source>
        <translation>有一份計畫等你審閱。</translation>
    </message>
    <message>
        <source>A pull request needs a branch other than {branch}. Start one with New branch first.</source>
        <translation>拉取請求需要 {branch} 以外的分支。請先用「新增分支」建立一個。</translation>
    </message>
    <message numerus="yes">
        <source>A question for you</source>
        <comment>{n} questions for you</comment>
        <translation>
            <numerusform>有 {n} 個問題要問你</numerusform>
        </translation>
    </message>
    <message>
        <source>A read-only agent checks the plan against the code.</source>
        <translation>由唯讀代理對照程式碼檢查計畫。</translation>
    </message>
    <message>
        <source>A rule under Ask, Deny or Disabled holds it back.</source>
        <translation>「詢問」、「拒絕」或「停用」下的規則擋住了它。</translation>
    </message>
    <message>
        <source>A scratch copy of {real} needs {size:.1f} GB, over half of the free disk space. Free some space, or install bubblewrap 0.11 or later, which needs no copy.</source>
        <translation>{real} 的暫存副本需要 {size:.1f} GB，超過磁碟可用空間的一半。請釋出一些空間，或安裝不需要副本的 bubblewrap 0.11 以上版本。</translation>
    </message>
    <message>
        <source>A second opinion is on its way. You need not wait for it.</source>
        <translation>正在取得第二意見。你不必等它。</translation>
    </message>
    <message>
        <source>A skill was left out. {error}</source>
        <translation>有一個技能未被採用。{error}</translation>
    </message>
    <message>
        <source>A snapshot cannot be saved in {folder}: {reason}.</source>
        <translation>無法在 {folder} 中儲存快照：{reason}。</translation>
    </message>
    <message>
        <source>A test command did not finish in the sandbox. {text}</source>
        <translation>測試指令沒有在沙箱中完成。{text}</translation>
    </message>
    <message>
        <source>A test command got out of the sandbox.</source>
        <translation>測試指令逃出了沙箱。</translation>
    </message>
    <message>
        <source>A test in {subject} changed after it was seen failing.</source>
        <translation>{subject} 中的測試在確認失敗之後被改動了。</translation>
    </message>
    <message>
        <source>A tool that says it makes changes is always refused.</source>
        <translation>聲明會進行變更的工具一律拒絕。</translation>
    </message>
    <message>
        <source>A trial would see your folder, and not the session&apos;s own checkout.</source>
        <translation>試跑會看到你的資料夾，而不是這個工作階段的工作副本。</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 金鑰</translation>
    </message>
    <message>
        <source>About CTOR Desktop</source>
        <translation>關於 CTOR Desktop</translation>
    </message>
    <message>
        <source>About {needed:,} tokens are needed, but Ollama gives {name} a window of {window:,} and would drop the rest without a word.
Raise the context length in Ollama&apos;s settings, or start it with OLLAMA_CONTEXT_LENGTH={length}.</source>
        <translation>大約需要 {needed:,} 個 token，但 Ollama 給 {name} 的上下文長度只有 {window:,}，超出的部分會被直接捨棄且沒有提示。
請在 Ollama 的設定中加大上下文長度，或以 OLLAMA_CONTEXT_LENGTH={length} 啟動它。</translation>
    </message>
    <message>
        <source>Accept edits</source>
        <translation>接受編輯</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>動作</translation>
    </message>
    <message>
        <source>Add a checked and committed task to the finished run</source>
        <translation>為已完成的執行加上一項會檢查並提交的任務</translation>
    </message>
    <message>
        <source>Add a comment</source>
        <translation>新增註解</translation>
    </message>
    <message>
        <source>Add a grant</source>
        <translation>新增授權</translation>
    </message>
    <message>
        <source>Add a header</source>
        <translation>新增標頭</translation>
    </message>
    <message>
        <source>Add a message for the agent&apos;s next step</source>
        <translation>補充訊息，供代理在下一步參考</translation>
    </message>
    <message>
        <source>Add comment</source>
        <translation>新增註解</translation>
    </message>
    <message>
        <source>Add or correct that header in the model settings.</source>
        <translation>請在模型設定中新增或更正該標頭。</translation>
    </message>
    <message>
        <source>Added line {number}: {text}</source>
        <translation>新增的第 {number} 行：{text}</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>位址</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>代理</translation>
    </message>
    <message>
        <source>Agent status</source>
        <translation>代理狀態</translation>
    </message>
    <message>
        <source>All changes</source>
        <translation>所有變更</translation>
    </message>
    <message>
        <source>All faults are fixed</source>
        <translation>所有缺陷都已修正</translation>
    </message>
    <message>
        <source>All or none</source>
        <translation>全選或全不選</translation>
    </message>
    <message>
        <source>Allow</source>
        <translation>允許</translation>
    </message>
    <message>
        <source>Allow holds until the run is over. Always allow grants it to this project.</source>
        <translation>「允許」在這次執行結束前有效。「一律允許」會授權給這個專案。</translation>
    </message>
    <message>
        <source>Allow, then {words}</source>
        <translation>允許，然後{words}</translation>
    </message>
    <message>
        <source>Allowed this once, but the rule was not saved. {error}</source>
        <translation>已允許這一次，但規則沒有儲存。{error}</translation>
    </message>
    <message>
        <source>Already passes</source>
        <translation>已經通過</translation>
    </message>
    <message>
        <source>Also on this branch</source>
        <translation>這個分支上還有</translation>
    </message>
    <message>
        <source>Always allow</source>
        <translation>一律允許</translation>
    </message>
    <message>
        <source>Always allow would permit: {rules}</source>
        <translation>「一律允許」將放行：{rules}</translation>
    </message>
    <message>
        <source>An MCP server needs a name, as in {&quot;name&quot;: {&quot;command&quot;: &quot;…&quot;}}.</source>
        <translation>MCP 伺服器需要名稱，例如 {&quot;name&quot;: {&quot;command&quot;: &quot;…&quot;}}。</translation>
    </message>
    <message>
        <source>An MCP tool, or without __TOOL all of a server&apos;s</source>
        <translation>一個 MCP 工具；省略 __TOOL 則為該伺服器的所有工具</translation>
    </message>
    <message>
        <source>An earlier test in {subject} was removed or changed.</source>
        <translation>{subject} 中原有的測試被移除或改動了。</translation>
    </message>
    <message>
        <source>An outside agent answers only your own messages, from the start of a turn.
For a second opinion or a Challenge, choose a model that the app calls itself.</source>
        <translation>外部代理只回答你自己的訊息，而且要從回合開頭開始。
若要第二意見或挑戰，請選擇由本應用程式直接呼叫的模型。</translation>
    </message>
    <message>
        <source>An outside agent compacts its conversation by itself, when it needs to.</source>
        <translation>外部代理會在需要時自行壓縮對話。</translation>
    </message>
    <message>
        <source>An outside agent needs the sandbox that the app has on Linux.</source>
        <translation>外部代理需要本應用程式在 Linux 上的沙箱。</translation>
    </message>
    <message>
        <source>And {count:,} more</source>
        <translation>另有 {count:,} 項</translation>
    </message>
    <message>
        <source>Another download is under way. Wait for it, or cancel it.</source>
        <translation>已有另一個下載正在進行。請等它完成，或將它取消。</translation>
    </message>
    <message>
        <source>Another window is downloading {name}.
Wait for it, or cancel it there.</source>
        <translation>另一個視窗正在下載 {name}。
請等它完成，或在那裡取消。</translation>
    </message>
    <message>
        <source>Answer {number}</source>
        <translation>回答 {number}</translation>
    </message>
    <message>
        <source>Anything besides your comments?</source>
        <translation>除了註解，還有其他意見嗎？</translation>
    </message>
    <message>
        <source>AppArmor stops bubblewrap, as on Ubuntu 24.04. Run `sudo apt install apparmor-profiles &amp;&amp; sudo install -m 644 /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ &amp;&amp; sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict` and restart.</source>
        <translation>AppArmor 阻擋了 bubblewrap（Ubuntu 24.04 便是如此）。請執行 `sudo apt install apparmor-profiles &amp;&amp; sudo install -m 644 /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ &amp;&amp; sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict` 後重新啟動。</translation>
    </message>
    <message numerus="yes">
        <source>Approval lets {n} command run</source>
        <comment>Approval lets {n} commands run</comment>
        <translation>
            <numerusform>核准即允許執行 {n} 個指令</numerusform>
        </translation>
    </message>
    <message>
        <source>Approval switches your folder to {branch}, with its uncommitted changes.</source>
        <translation>核准後，你的資料夾會連同未提交的變更切換到 {branch}。</translation>
    </message>
    <message>
        <source>Approve plan</source>
        <translation>核准計畫</translation>
    </message>
    <message>
        <source>Approved plan</source>
        <translation>已核准的計畫</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>封存</translation>
    </message>
    <message>
        <source>Archive the conversation, and start from the plan&apos;s full text.</source>
        <translation>封存對話，從計畫的全文開始。</translation>
    </message>
    <message>
        <source>Archived</source>
        <translation>已封存</translation>
    </message>
    <message>
        <source>As in Settings</source>
        <translation>依照設定</translation>
    </message>
    <message>
        <source>As things stand, finished tasks cannot be committed. {problem}</source>
        <translation>以目前的狀況，完成的任務無法提交。{problem}</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>詢問</translation>
    </message>
    <message>
        <source>Ask</source>
        <comment>for a second opinion</comment>
        <translation>詢問</translation>
    </message>
    <message>
        <source>Ask a question</source>
        <translation>提問</translation>
    </message>
    <message>
        <source>Ask anything, type / for commands or ! for the shell</source>
        <translation>想問什麼都可以，輸入 / 使用指令，輸入 ! 使用 shell</translation>
    </message>
    <message>
        <source>Ask for a smaller step, or use another model.</source>
        <translation>請要求更小的步驟，或改用其他模型。</translation>
    </message>
    <message>
        <source>Ask for review</source>
        <translation>請求審閱</translation>
    </message>
    <message>
        <source>Asking for the list…</source>
        <translation>正在取得清單…</translation>
    </message>
    <message>
        <source>Asking…</source>
        <translation>查詢中…</translation>
    </message>
    <message>
        <source>Asks before each edit and command.</source>
        <translation>每次編輯和執行指令前都先詢問。</translation>
    </message>
    <message>
        <source>Asks, in plan and bypass mode too.</source>
        <translation>一律詢問，計畫模式和略過權限模式也不例外。</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>Auto mode needs a sandbox that holds, and permissions.auto switched on.</source>
        <translation>自動模式需要有效的沙箱，並且啟用 permissions.auto。</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>Azure&apos;s v1 address needs no api-version. Use {address}, with your deployment&apos;s name as the model.</source>
        <translation>Azure 的 v1 位址不需要 api-version。請使用 {address}，並以你的部署名稱作為模型。</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>Back to the run</source>
        <translation>回到執行情況</translation>
    </message>
    <message>
        <source>Background command</source>
        <translation>背景指令</translation>
    </message>
    <message>
        <source>Background jobs</source>
        <translation>背景工作</translation>
    </message>
    <message>
        <source>Background jobs: {counts}</source>
        <translation>背景工作：{counts}</translation>
    </message>
    <message>
        <source>Before: {before}. Now: {now}.</source>
        <translation>之前：{before}。現在：{now}。</translation>
    </message>
    <message>
        <source>Branch</source>
        <translation>分支</translation>
    </message>
    <message>
        <source>Bring it into my folder</source>
        <translation>帶回我的資料夾</translation>
    </message>
    <message>
        <source>Broken since</source>
        <translation>已不再通過</translation>
    </message>
    <message>
        <source>Bubblewrap is not installed. Install it (`sudo apt install bubblewrap`, or with dnf or pacman) and restart.</source>
        <translation>尚未安裝 bubblewrap。請安裝（`sudo apt install bubblewrap`，或使用 dnf、pacman）後重新啟動。</translation>
    </message>
    <message>
        <source>Bubblewrap needs user namespaces: allow them (`sysctl user.max_user_namespaces`, or the container&apos;s options).</source>
        <translation>bubblewrap 需要使用者命名空間，請允許使用（`sysctl user.max_user_namespaces`，或容器的選項）。</translation>
    </message>
    <message>
        <source>Bypass</source>
        <translation>略過權限</translation>
    </message>
    <message>
        <source>CTOR Desktop cannot go on</source>
        <translation>CTOR Desktop 無法繼續執行</translation>
    </message>
    <message>
        <source>CTOR Desktop is already running with --yolo, so bypass would have Full Access. Quit it first, or add --yolo.</source>
        <translation>CTOR Desktop 已以 --yolo 執行，因此略過權限模式會有完整存取權。請先結束它，或加上 --yolo。</translation>
    </message>
    <message>
        <source>CTOR Desktop is already running, without Full Access. Quit it, then start it with --yolo.</source>
        <translation>CTOR Desktop 已在執行，且沒有完整存取權。請先結束它，再以 --yolo 啟動。</translation>
    </message>
    <message>
        <source>CTOR Desktop is already running. To start a session in {mode} mode, name its folder too.</source>
        <translation>CTOR Desktop 已在執行。若要以 {mode} 模式開始工作階段，請同時指定資料夾。</translation>
    </message>
    <message>
        <source>CTOR_BASE_URL and CTOR_MODEL have chosen {name} at {address}. A model chosen here is used when the app starts without them.</source>
        <translation>CTOR_BASE_URL 和 CTOR_MODEL 已指定 {address} 上的 {name}。啟動時若沒有這兩個變數，才會使用在此選擇的模型。</translation>
    </message>
    <message>
        <source>CTOR_BASE_URL cannot be used. {error}</source>
        <translation>無法使用 CTOR_BASE_URL。{error}</translation>
    </message>
    <message>
        <source>CTOR_BASE_URL, CTOR_MODEL and CTOR_API_KEY</source>
        <translation>CTOR_BASE_URL、CTOR_MODEL 和 CTOR_API_KEY</translation>
    </message>
    <message>
        <source>CTOR_PROTOCOL is “{wanted}”. Set it to chat, responses or anthropic.</source>
        <translation>CTOR_PROTOCOL 是「{wanted}」。請設為 chat、responses 或 anthropic。</translation>
    </message>
    <message>
        <source>Call {name} on the MCP server {server}</source>
        <translation>呼叫 MCP 伺服器 {server} 的 {name}</translation>
    </message>
    <message>
        <source>Call {tool}</source>
        <translation>呼叫 {tool}</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cancel download</source>
        <translation>取消下載</translation>
    </message>
    <message>
        <source>Cancel sign-in</source>
        <translation>取消登入</translation>
    </message>
    <message>
        <source>Cannot go on without you in {folder}.</source>
        <translation>{folder}：需要你處理才能繼續。</translation>
    </message>
    <message>
        <source>Cannot reach {server}.</source>
        <translation>無法連線到 {server}。</translation>
    </message>
    <message>
        <source>Cannot run</source>
        <translation>無法執行</translation>
    </message>
    <message>
        <source>Carry out a saved plan</source>
        <translation>執行已儲存的計畫</translation>
    </message>
    <message>
        <source>Carry out with</source>
        <translation>執行時使用</translation>
    </message>
    <message>
        <source>Challenge</source>
        <translation>挑戰</translation>
    </message>
    <message>
        <source>Challenge the result</source>
        <translation>挑戰執行結果</translation>
    </message>
    <message>
        <source>Change m&amp;odel…</source>
        <translation>更換模型(&amp;O)…</translation>
    </message>
    <message>
        <source>Change model</source>
        <translation>更換模型</translation>
    </message>
    <message>
        <source>Change the plan</source>
        <translation>修改計畫</translation>
    </message>
    <message>
        <source>Changed around the time that the app was closed</source>
        <translation>在應用程式關閉前後有變更</translation>
    </message>
    <message>
        <source>Changed between the agent&apos;s calls</source>
        <translation>在代理的兩次呼叫之間有變更</translation>
    </message>
    <message>
        <source>Changed files</source>
        <translation>已變更的檔案</translation>
    </message>
    <message>
        <source>Changed outside the project&apos;s folder, so your own changes in it would be committed too</source>
        <translation>在專案資料夾之外被變更，所以你自己在其中的變更也會一併提交</translation>
    </message>
    <message>
        <source>Changed while a command ran</source>
        <translation>在指令執行期間有變更</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>變更</translation>
    </message>
    <message>
        <source>Changes of {title}</source>
        <translation>{title} 的變更</translation>
    </message>
    <message>
        <source>Changes to show</source>
        <translation>要顯示的變更</translation>
    </message>
    <message>
        <source>Changes to the plan</source>
        <translation>計畫的變更</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>重新檢查</translation>
    </message>
    <message>
        <source>Check its entry under “agents” in settings.json.</source>
        <translation>請檢查它在 settings.json 的「agents」下的條目。</translation>
    </message>
    <message>
        <source>Check step {number}</source>
        <translation>檢查步驟 {number}</translation>
    </message>
    <message>
        <source>Check that the account has ChatGPT Plus or Pro, and continue again.</source>
        <translation>請確認該帳號有 ChatGPT Plus 或 Pro，然後再繼續一次。</translation>
    </message>
    <message>
        <source>Check that the key in {place} may use this model.</source>
        <translation>請確認 {place} 中的金鑰有權使用這個模型。</translation>
    </message>
    <message>
        <source>Check the account&apos;s funds, or choose another model in {place}.</source>
        <translation>請檢查帳號餘額，或在 {place} 中選擇其他模型。</translation>
    </message>
    <message>
        <source>Check the address (most end in /v1) and the protocol in {place}.</source>
        <translation>請檢查 {place} 中的位址（多數以 /v1 結尾）和通訊協定。</translation>
    </message>
    <message>
        <source>Check the address and the protocol in {place}.</source>
        <translation>請檢查 {place} 中的位址和通訊協定。</translation>
    </message>
    <message>
        <source>Check the address: neither streamable HTTP nor the older SSE is served there.</source>
        <translation>請檢查位址：那裡沒有提供 streamable HTTP，也沒有較舊的 SSE。</translation>
    </message>
    <message>
        <source>Check the disk&apos;s free space and the folder&apos;s permissions.</source>
        <translation>請檢查磁碟的可用空間和資料夾的權限。</translation>
    </message>
    <message>
        <source>Check the key in the entry&apos;s &quot;headers&quot;.</source>
        <translation>請檢查該項目 &quot;headers&quot; 中的金鑰。</translation>
    </message>
    <message>
        <source>Check the key in {place}.</source>
        <translation>請檢查 {place} 中的金鑰。</translation>
    </message>
    <message>
        <source>Check the model&apos;s name, “{name}”, in {place}.</source>
        <translation>請檢查 {place} 中的模型名稱「{name}」。</translation>
    </message>
    <message>
        <source>Check the network, the proxy and the address in {place}.</source>
        <translation>請檢查網路、Proxy，以及 {place} 中的位址。</translation>
    </message>
    <message>
        <source>Checked again</source>
        <translation>已重新檢查</translation>
    </message>
    <message>
        <source>Checked again: {objection}</source>
        <translation>重新檢查：{objection}</translation>
    </message>
    <message>
        <source>Checking {title}…</source>
        <translation>正在檢查 {title}…</translation>
    </message>
    <message>
        <source>Checks are tried in a scratch copy, before any work.</source>
        <translation>檢查會在開始工作之前，於暫存副本中試跑。</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>選擇檔案…</translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>選擇模型</translation>
    </message>
    <message>
        <source>Choose a model that can call tools in {place}.</source>
        <translation>請在 {place} 中選擇能呼叫工具的模型。</translation>
    </message>
    <message>
        <source>Choose a model, or type its name</source>
        <translation>選擇模型，或輸入名稱</translation>
    </message>
    <message>
        <source>Choose a model, or type its name.</source>
        <translation>請選擇模型，或輸入名稱。</translation>
    </message>
    <message>
        <source>Choose another model, or a file on disk.</source>
        <translation>請選擇其他模型，或磁碟上的檔案。</translation>
    </message>
    <message>
        <source>Choose at least one file, and give a message.</source>
        <translation>請至少選擇一個檔案，並填寫訊息。</translation>
    </message>
    <message>
        <source>Choose or type an answer first.</source>
        <translation>請先選擇或輸入回答。</translation>
    </message>
    <message>
        <source>Choose the Responses protocol in {place}.</source>
        <translation>請在 {place} 中選擇 Responses 通訊協定。</translation>
    </message>
    <message>
        <source>Claude Code or Codex</source>
        <translation>Claude Code 或 Codex</translation>
    </message>
    <message>
        <source>Clear ended jobs</source>
        <translation>清除已結束的背景工作</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>關閉</translation>
    </message>
    <message>
        <source>Close find</source>
        <translation>關閉尋找</translation>
    </message>
    <message>
        <source>Close session</source>
        <translation>關閉工作階段</translation>
    </message>
    <message>
        <source>Close tab</source>
        <translation>關閉分頁</translation>
    </message>
    <message>
        <source>Close the other sessions first.</source>
        <translation>請先關閉其他工作階段。</translation>
    </message>
    <message>
        <source>Collapse changes</source>
        <translation>收合變更</translation>
    </message>
    <message>
        <source>Collapse plans</source>
        <translation>收合計畫</translation>
    </message>
    <message>
        <source>Collapse review</source>
        <translation>收合審閱</translation>
    </message>
    <message>
        <source>Collapse run</source>
        <translation>收合執行情況</translation>
    </message>
    <message>
        <source>Comm&amp;it…</source>
        <translation>提交(&amp;I)…</translation>
    </message>
    <message>
        <source>Command p&amp;alette…</source>
        <translation>指令面板(&amp;A)…</translation>
    </message>
    <message>
        <source>Command palette</source>
        <translation>指令面板</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>Commands and skills</source>
        <translation>指令與技能</translation>
    </message>
    <message>
        <source>Commands can only read</source>
        <translation>指令只能讀取</translation>
    </message>
    <message>
        <source>Commands cannot reach each other&apos;s servers, since `nsenter` (of util-linux) is missing or was refused.</source>
        <translation>因為 `nsenter`（屬於 util-linux）不存在或被拒絕，指令無法連線到彼此的伺服器。</translation>
    </message>
    <message>
        <source>Commands could change the link {link}. Name {path} instead.</source>
        <translation>指令可能改動連結 {link}。請改為指定 {path}。</translation>
    </message>
    <message>
        <source>Commands run on a throwaway copy</source>
        <translation>指令在用完即丟的副本上執行</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>註解</translation>
    </message>
    <message>
        <source>Comment on the selection</source>
        <translation>對選取的內容加上註解</translation>
    </message>
    <message>
        <source>Comment on these lines</source>
        <translation>對這幾行加上註解</translation>
    </message>
    <message>
        <source>Commit each finished task</source>
        <translation>每完成一項任務就提交</translation>
    </message>
    <message>
        <source>Commit message</source>
        <translation>提交訊息</translation>
    </message>
    <message>
        <source>Commit mine first</source>
        <translation>先提交我的變更</translation>
    </message>
    <message>
        <source>Commit without hooks</source>
        <translation>略過掛鉤並提交</translation>
    </message>
    <message numerus="yes">
        <source>Commit {n:,} file</source>
        <comment>Commit {n:,} files</comment>
        <translation>
            <numerusform>提交 {n:,} 個檔案</numerusform>
        </translation>
    </message>
    <message>
        <source>Commits</source>
        <translation>提交</translation>
    </message>
    <message>
        <source>Commits to no branch</source>
        <translation>不提交到任何分支</translation>
    </message>
    <message>
        <source>Commits to {branch}</source>
        <translation>提交到 {branch}</translation>
    </message>
    <message>
        <source>Committed</source>
        <translation>已提交</translation>
    </message>
    <message>
        <source>Committed {commit}: {subject}</source>
        <translation>已提交 {commit}：{subject}</translation>
    </message>
    <message>
        <source>Committing…</source>
        <translation>正在提交…</translation>
    </message>
    <message>
        <source>Commit…</source>
        <translation>提交…</translation>
    </message>
    <message>
        <source>Compact</source>
        <translation>壓縮</translation>
    </message>
    <message>
        <source>Confirmed</source>
        <translation>已確認</translation>
    </message>
    <message>
        <source>Connect to a port</source>
        <translation>連線到連接埠</translation>
    </message>
    <message>
        <source>Connect to a socket</source>
        <translation>連線到通訊端</translation>
    </message>
    <message>
        <source>Connect to the socket {subject}</source>
        <translation>連線到通訊端 {subject}</translation>
    </message>
    <message>
        <source>Connect to your server on port {subject}</source>
        <translation>連線到你在連接埠 {subject} 上的伺服器</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>上下文</translation>
    </message>
    <message>
        <source>Context and cost</source>
        <translation>上下文與費用</translation>
    </message>
    <message>
        <source>Context use</source>
        <translation>上下文用量</translation>
    </message>
    <message>
        <source>Context window</source>
        <translation>上下文長度</translation>
    </message>
    <message>
        <source>Context: {fullness}</source>
        <translation>上下文：{fullness}</translation>
    </message>
    <message>
        <source>Continue with ChatGPT</source>
        <translation>使用 ChatGPT 繼續</translation>
    </message>
    <message>
        <source>Continue with ChatGPT first.</source>
        <translation>請先使用 ChatGPT 繼續。</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>對話</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>複製</translation>
    </message>
    <message>
        <source>Copy link</source>
        <translation>複製連結</translation>
    </message>
    <message>
        <source>Copy link address</source>
        <translation>複製連結位址</translation>
    </message>
    <message>
        <source>Copy message</source>
        <translation>複製訊息</translation>
    </message>
    <message>
        <source>Copy path</source>
        <translation>複製路徑</translation>
    </message>
    <message>
        <source>Copy report</source>
        <translation>複製報告</translation>
    </message>
    <message>
        <source>Create {name}</source>
        <translation>建立 {name}</translation>
    </message>
    <message>
        <source>Dark theme</source>
        <translation>深色主題</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>預設</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>刪除</translation>
    </message>
    <message>
        <source>Delete comment</source>
        <translation>刪除註解</translation>
    </message>
    <message>
        <source>Delete comment {number}</source>
        <translation>刪除註解 {number}</translation>
    </message>
    <message>
        <source>Delete “{title}”?</source>
        <translation>要刪除「{title}」嗎？</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>刪除…</translation>
    </message>
    <message>
        <source>Denied</source>
        <translation>已拒絕</translation>
    </message>
    <message>
        <source>Deny</source>
        <translation>拒絕</translation>
    </message>
    <message>
        <source>Describe the change</source>
        <translation>描述這項變更</translation>
    </message>
    <message>
        <source>Describe what to plan</source>
        <translation>描述要規劃的內容</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>詳細資訊</translation>
    </message>
    <message>
        <source>Did not finish</source>
        <translation>未完成</translation>
    </message>
    <message>
        <source>Did you mean {command}?</source>
        <translation>你是指 {command} 嗎？</translation>
    </message>
    <message>
        <source>Did you mean {tool}?</source>
        <translation>你是指 {tool} 嗎？</translation>
    </message>
    <message>
        <source>Diff</source>
        <translation>差異</translation>
    </message>
    <message>
        <source>Disabled</source>
        <translation>停用</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>捨棄</translation>
    </message>
    <message>
        <source>Discard changes</source>
        <translation>捨棄變更</translation>
    </message>
    <message>
        <source>Discard the work</source>
        <translation>捨棄這些工作</translation>
    </message>
    <message>
        <source>Discarded the branch {branch}</source>
        <translation>已捨棄分支 {branch}</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Dismiss notification</source>
        <translation>關閉通知</translation>
    </message>
    <message>
        <source>Dismiss progress</source>
        <translation>關閉進度</translation>
    </message>
    <message>
        <source>Dismiss: {about}</source>
        <translation>忽略：{about}</translation>
    </message>
    <message>
        <source>Document</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Does everything unasked, with no sandbox.</source>
        <translation>任何操作都不詢問，也不使用沙箱。</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Done before</source>
        <translation>先前已完成</translation>
    </message>
    <message>
        <source>Done by the commit</source>
        <translation>由提交完成</translation>
    </message>
    <message>
        <source>Done editing</source>
        <translation>編輯完成</translation>
    </message>
    <message>
        <source>Done with its sub-steps</source>
        <translation>隨子步驟完成</translation>
    </message>
    <message>
        <source>Done, unverified</source>
        <translation>已完成，未驗證</translation>
    </message>
    <message>
        <source>Download and use</source>
        <translation>下載並使用</translation>
    </message>
    <message>
        <source>Download progress</source>
        <translation>下載進度</translation>
    </message>
    <message>
        <source>Downloading {title}: {amount}</source>
        <translation>正在下載 {title}：{amount}</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Draft again</source>
        <translation>重新草擬</translation>
    </message>
    <message>
        <source>Drafting a message…</source>
        <translation>正在草擬訊息…</translation>
    </message>
    <message>
        <source>Drafts and tabs cannot be kept in {path}: {cause}.</source>
        <translation>無法將草稿和分頁儲存到 {path}：{cause}。</translation>
    </message>
    <message>
        <source>Drafts and tabs cannot be kept: {path} cannot be written.</source>
        <translation>無法儲存草稿和分頁：{path} 無法寫入。</translation>
    </message>
    <message>
        <source>Each command asks first, as there is no sandbox</source>
        <translation>沒有沙箱，所以每個指令都會先詢問</translation>
    </message>
    <message>
        <source>Each task is committed on {branch}.</source>
        <translation>每項任務都提交到 {branch}。</translation>
    </message>
    <message>
        <source>Each task is committed on {branch}. Your folder stays as it is until you merge.</source>
        <translation>每項任務都提交到 {branch}。在你合併之前，你的資料夾保持不變。</translation>
    </message>
    <message>
        <source>Earlier and later messages</source>
        <translation>上一則或下一則訊息</translation>
    </message>
    <message>
        <source>Earlier revision</source>
        <translation>較早的版本</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>編輯</translation>
    </message>
    <message>
        <source>Edit comment {number}</source>
        <translation>編輯註解 {number}</translation>
    </message>
    <message>
        <source>Edit {name}</source>
        <translation>編輯 {name}</translation>
    </message>
    <message>
        <source>Edits the project and runs commands unasked, in a sandbox.</source>
        <translation>直接編輯專案，並在沙箱中執行指令，不先詢問。</translation>
    </message>
    <message>
        <source>Edits the project unasked, and asks before each command.</source>
        <translation>直接編輯專案，但每次執行指令前都先詢問。</translation>
    </message>
    <message>
        <source>Empty file added.</source>
        <translation>新增了空白檔案。</translation>
    </message>
    <message>
        <source>Empty file deleted.</source>
        <translation>刪除了空白檔案。</translation>
    </message>
    <message>
        <source>End run</source>
        <translation>結束執行</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>已結束</translation>
    </message>
    <message>
        <source>Ended at its time limit, after {seconds} s</source>
        <translation>{seconds} 秒後因達到時間上限而結束</translation>
    </message>
    <message>
        <source>Enter plan mode</source>
        <translation>進入計畫模式</translation>
    </message>
    <message>
        <source>Enter your API key first.</source>
        <translation>請先輸入 API 金鑰。</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>環境變數</translation>
    </message>
    <message>
        <source>Estimated cost</source>
        <translation>預估費用</translation>
    </message>
    <message>
        <source>Every call of a tool</source>
        <translation>某個工具的所有呼叫</translation>
    </message>
    <message>
        <source>Everything is committed.</source>
        <translation>全部都已提交。</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>證據</translation>
    </message>
    <message>
        <source>Execute</source>
        <translation>執行</translation>
    </message>
    <message>
        <source>Execute {title}</source>
        <translation>執行 {title}</translation>
    </message>
    <message>
        <source>Exit plan mode</source>
        <translation>離開計畫模式</translation>
    </message>
    <message>
        <source>Exit status {status}</source>
        <translation>結束代碼 {status}</translation>
    </message>
    <message>
        <source>Experimental. An agent that you have installed and signed in to does the thinking, on your own plan with its vendor. Its tools are off and it uses this app&apos;s, so the four promises hold. Sub-agents, Challenge, Compact and the spending cap need a model that the app calls itself.</source>
        <translation>實驗性功能。由你已安裝並登入的代理負責思考，使用你向其供應商訂閱的方案。它自己的工具已關閉，改用本應用程式的工具，所以四項承諾依然成立。子代理、挑戰、壓縮和花費上限需要由本應用程式直接呼叫的模型。</translation>
    </message>
    <message>
        <source>Explain how this project is laid out, and how to run its tests.</source>
        <translation>請說明這個專案的結構，以及如何執行測試。</translation>
    </message>
    <message>
        <source>Explain this project</source>
        <translation>說明這個專案</translation>
    </message>
    <message>
        <source>Explore agent</source>
        <translation>探索代理</translation>
    </message>
    <message>
        <source>Explores and writes a plan. The project cannot change.</source>
        <translation>探索專案並撰寫計畫，不會變更專案。</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失敗</translation>
    </message>
    <message>
        <source>Failed in {folder}.</source>
        <translation>{folder}：失敗。</translation>
    </message>
    <message>
        <source>Fails now</source>
        <translation>目前失敗</translation>
    </message>
    <message>
        <source>Fails now, before the work</source>
        <translation>目前失敗（工作尚未開始）</translation>
    </message>
    <message>
        <source>Fault {number}</source>
        <translation>缺陷 {number}</translation>
    </message>
    <message>
        <source>Fault {number} is fixed: its command passes.</source>
        <translation>缺陷 {number} 已修正：它的指令通過了。</translation>
    </message>
    <message>
        <source>Fault {number}&apos;s command still fails.</source>
        <translation>缺陷 {number} 的指令仍然失敗。</translation>
    </message>
    <message>
        <source>Feedback</source>
        <translation>意見</translation>
    </message>
    <message>
        <source>Fetch</source>
        <translation>擷取</translation>
    </message>
    <message>
        <source>Fetch a web page</source>
        <translation>擷取網頁</translation>
    </message>
    <message>
        <source>Fetch from {host}, which leads to {address}</source>
        <translation>從 {host} 擷取，它指向 {address}</translation>
    </message>
    <message>
        <source>File</source>
        <translation>檔案</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>檔案</translation>
    </message>
    <message>
        <source>Files that go back</source>
        <translation>要還原的檔案</translation>
    </message>
    <message>
        <source>Files to choose from</source>
        <translation>可選擇的檔案</translation>
    </message>
    <message>
        <source>Filter by title or path</source>
        <translation>依標題或路徑篩選</translation>
    </message>
    <message>
        <source>Filter plans</source>
        <translation>篩選計畫</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>尋找</translation>
    </message>
    <message>
        <source>Find a model, or type its name</source>
        <translation>尋找模型，或輸入名稱</translation>
    </message>
    <message>
        <source>Find a session</source>
        <translation>尋找工作階段</translation>
    </message>
    <message>
        <source>Find in the chat</source>
        <translation>在對話中尋找</translation>
    </message>
    <message>
        <source>Finding a sandbox…</source>
        <translation>正在尋找沙箱…</translation>
    </message>
    <message>
        <source>Finish step</source>
        <translation>完成步驟</translation>
    </message>
    <message>
        <source>Finish the pull request on the forge&apos;s own page.</source>
        <translation>請在託管平台的頁面上完成拉取請求。</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Finished in {folder}.</source>
        <translation>{folder}：已完成。</translation>
    </message>
    <message>
        <source>Finished tasks stay committed. What should become of the unfinished work?</source>
        <translation>已完成的任務，其提交會保留。未完成的工作要如何處理？</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修正</translation>
    </message>
    <message>
        <source>Fix fault {number}</source>
        <translation>修正缺陷 {number}</translation>
    </message>
    <message>
        <source>Fix fault {number}: {title}</source>
        <translation>修正缺陷 {number}：{title}</translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation>已修正</translation>
    </message>
    <message>
        <source>Float or dock review</source>
        <translation>浮動或停駐審閱面板</translation>
    </message>
    <message>
        <source>Folders that planning may write</source>
        <translation>規劃時可寫入的資料夾</translation>
    </message>
    <message>
        <source>Follow a redirect from {source}</source>
        <translation>跟隨來自 {source} 的重新導向</translation>
    </message>
    <message>
        <source>Follow-up</source>
        <translation>後續變更</translation>
    </message>
    <message>
        <source>Follow-up {number}</source>
        <translation>後續變更 {number}</translation>
    </message>
    <message>
        <source>For questions and small edits.</source>
        <translation>適合提問和小幅編輯。</translation>
    </message>
    <message>
        <source>For the rest of the run, with all your rights: {command}</source>
        <translation>在這次執行的剩餘期間，以你的全部權限執行：{command}</translation>
    </message>
    <message>
        <source>Forget this server</source>
        <translation>移除這個伺服器</translation>
    </message>
    <message>
        <source>Found in {variable}</source>
        <translation>已在 {variable} 中找到</translation>
    </message>
    <message>
        <source>Free some space, then try again.</source>
        <translation>請釋出一些空間後再試。</translation>
    </message>
    <message>
        <source>Fresh context: the model no longer sees the messages above</source>
        <translation>全新的上下文：模型不再看到以上的訊息</translation>
    </message>
    <message>
        <source>From a rule</source>
        <translation>來自規則</translation>
    </message>
    <message>
        <source>From the cache</source>
        <translation>來自快取</translation>
    </message>
    <message>
        <source>Front matter</source>
        <translation>前置資料</translation>
    </message>
    <message>
        <source>Full Access</source>
        <translation>完整存取權</translation>
    </message>
    <message>
        <source>Full plan</source>
        <translation>完整計畫</translation>
    </message>
    <message>
        <source>GGUF models (*.gguf);;All files (*)</source>
        <translation>GGUF 模型 (*.gguf);;所有檔案 (*)</translation>
    </message>
    <message>
        <source>General agent</source>
        <translation>通用代理</translation>
    </message>
    <message>
        <source>Get one at {address}. {hint}</source>
        <translation>可到 {address} 取得。{hint}</translation>
    </message>
    <message>
        <source>Git could not make the commit.</source>
        <translation>Git 無法建立提交。</translation>
    </message>
    <message>
        <source>Git could not merge the changes. This needs git 2.38 or later.</source>
        <translation>Git 無法合併變更。這需要 git 2.38 或更新的版本。</translation>
    </message>
    <message>
        <source>Git could not merge the changes. {reason}</source>
        <translation>Git 無法合併變更。{reason}</translation>
    </message>
    <message>
        <source>Git could not reach {remote}, or sign in to it. Check its address and the network. Git cannot ask for a password here, so use a credential helper or an SSH agent.</source>
        <translation>Git 無法連線或登入 {remote}。請檢查它的位址和網路。Git 在這裡無法詢問密碼，請使用憑證輔助程式或 SSH agent。</translation>
    </message>
    <message>
        <source>Git could not sign the commit. Unlock or correct your signing key.</source>
        <translation>Git 無法簽署提交。請解鎖或修正你的簽署金鑰。</translation>
    </message>
    <message>
        <source>Git diff</source>
        <translation>Git 差異</translation>
    </message>
    <message>
        <source>Git does not allow “{name}” as a branch&apos;s name. Use letters, digits, - and /, with no spaces.</source>
        <translation>Git 不允許以「{name}」作為分支名稱。請使用字母、數字、- 和 /，不要有空格。</translation>
    </message>
    <message>
        <source>Git failed: {reason}</source>
        <translation>Git 失敗：{reason}</translation>
    </message>
    <message>
        <source>Git has no identity to commit under. Run `git config --global user.name &quot;Your Name&quot;` and `git config --global user.email you@example.com`.</source>
        <translation>Git 沒有可用於提交的身分。請執行 `git config --global user.name &quot;Your Name&quot;` 和 `git config --global user.email you@example.com`。</translation>
    </message>
    <message>
        <source>Git ignores {subject}, so the commit lacks it, and a check fails without it.</source>
        <translation>Git 忽略 {subject}，所以提交中沒有它，而少了它會有一項檢查失敗。</translation>
    </message>
    <message>
        <source>Git log</source>
        <translation>Git 記錄</translation>
    </message>
    <message>
        <source>Git status</source>
        <translation>Git 狀態</translation>
    </message>
    <message>
        <source>Git&apos;s index is locked. If no other git program is running, delete {lock}.</source>
        <translation>Git 的索引已鎖定。如果沒有其他 git 程式正在執行，請刪除 {lock}。</translation>
    </message>
    <message>
        <source>Git&apos;s setting {setting} runs {path} outside the sandbox, and the agent may have changed that file. Read it and commit it yourself, or move it out of the project.</source>
        <translation>Git 的設定 {setting} 會在沙箱之外執行 {path}，而代理可能變更過該檔案。請閱讀後自行提交，或將它移出專案。</translation>
    </message>
    <message>
        <source>Go back to this revision</source>
        <translation>回到這個版本</translation>
    </message>
    <message>
        <source>Go on</source>
        <translation>繼續</translation>
    </message>
    <message>
        <source>Go to &amp;conversation</source>
        <translation>移至對話(&amp;C)</translation>
    </message>
    <message>
        <source>Go to &amp;message</source>
        <translation>移至訊息欄(&amp;M)</translation>
    </message>
    <message>
        <source>Go to &amp;waiting request</source>
        <translation>移至待處理的請求(&amp;W)</translation>
    </message>
    <message>
        <source>Go to the next flagged line</source>
        <translation>前往下一個標記的行</translation>
    </message>
    <message>
        <source>Got it</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Grant</source>
        <translation>授權</translation>
    </message>
    <message>
        <source>Grant and retry</source>
        <translation>授權並重試</translation>
    </message>
    <message>
        <source>Grant problem</source>
        <translation>授權問題</translation>
    </message>
    <message>
        <source>Grants</source>
        <translation>授權</translation>
    </message>
    <message>
        <source>HEAD is detached, so the commits would be on no branch. Start a new one to keep them.</source>
        <translation>HEAD 處於分離狀態，提交將不屬於任何分支。請建立新分支來保留它們。</translation>
    </message>
    <message>
        <source>HEAD is detached, so there is no branch to push. Start one with New branch first.</source>
        <translation>HEAD 處於分離狀態，沒有可推送的分支。請先用「新增分支」建立一個。</translation>
    </message>
    <message>
        <source>Has a plan for you to review in {folder}.</source>
        <translation>{folder}：有計畫等你審閱。</translation>
    </message>
    <message>
        <source>Has a question for you in {folder}.</source>
        <translation>{folder}：有問題要問你。</translation>
    </message>
    <message>
        <source>Have a fresh agent look for faults in the finished run</source>
        <translation>讓全新的代理在已完成的執行中尋找缺陷</translation>
    </message>
    <message>
        <source>Header name</source>
        <translation>標頭名稱</translation>
    </message>
    <message>
        <source>Header value</source>
        <translation>標頭的值</translation>
    </message>
    <message>
        <source>Headers</source>
        <translation>標頭</translation>
    </message>
    <message>
        <source>Help</source>
        <translation>說明</translation>
    </message>
    <message>
        <source>Hide the output</source>
        <translation>隱藏輸出</translation>
    </message>
    <message>
        <source>High</source>
        <translation>高</translation>
    </message>
    <message>
        <source>How plans are kept and carried out.</source>
        <translation>計畫的儲存與執行方式。</translation>
    </message>
    <message>
        <source>How the agent works once you approve</source>
        <translation>核准之後代理的工作方式</translation>
    </message>
    <message>
        <source>If it takes a key instead, put that in the entry&apos;s &quot;headers&quot;.</source>
        <translation>如果它使用的是金鑰，請把金鑰放進該項目的 &quot;headers&quot;。</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>圖片</translation>
    </message>
    <message>
        <source>Image: {description}</source>
        <translation>圖片：{description}</translation>
    </message>
    <message>
        <source>In a checkout of its own</source>
        <translation>在專屬的工作副本中</translation>
    </message>
    <message>
        <source>In its own checkout, a run never meets your uncommitted work.</source>
        <translation>在專屬的工作副本中執行，就不會碰到你未提交的工作。</translation>
    </message>
    <message>
        <source>In my folder</source>
        <translation>在我的資料夾中</translation>
    </message>
    <message>
        <source>In permissions.{kind}, {error}</source>
        <translation>在 permissions.{kind} 中，{error}</translation>
    </message>
    <message>
        <source>In progress</source>
        <translation>進行中</translation>
    </message>
    <message>
        <source>In the agent&apos;s checkout</source>
        <translation>在代理的工作副本中</translation>
    </message>
    <message>
        <source>In the app&apos;s data folder</source>
        <translation>應用程式的資料夾</translation>
    </message>
    <message>
        <source>In the project&apos;s plan folder</source>
        <translation>專案的 plan 資料夾</translation>
    </message>
    <message>
        <source>In the run&apos;s checkout</source>
        <translation>在這次執行的工作副本中</translation>
    </message>
    <message>
        <source>In this session</source>
        <translation>目前的工作階段</translation>
    </message>
    <message>
        <source>In tokens, such as 128k.</source>
        <translation>以 token 計，例如 128k。</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Install it with `npm install -g {package}`, on Node.js 22 or later.</source>
        <translation>請在 Node.js 22 或更新的版本上，用 `npm install -g {package}` 安裝它。</translation>
    </message>
    <message>
        <source>Installed for the run only</source>
        <translation>只為這次執行安裝</translation>
    </message>
    <message>
        <source>Interrupted</source>
        <translation>已中斷</translation>
    </message>
    <message>
        <source>Is always refused.</source>
        <translation>一律拒絕。</translation>
    </message>
    <message>
        <source>It also compacts by itself when the context is nearly full.</source>
        <translation>上下文快滿時也會自動壓縮。</translation>
    </message>
    <message>
        <source>It cannot run unasked in a scratch sandbox.</source>
        <translation>它無法未經詢問就在暫存沙箱中執行。</translation>
    </message>
    <message>
        <source>It changes only tests, and its check passes.</source>
        <translation>它只變更了測試，而且檢查通過。</translation>
    </message>
    <message>
        <source>It comes from Hugging Face.</source>
        <translation>下載來源為 Hugging Face。</translation>
    </message>
    <message>
        <source>It could change your files here, and there is no sandbox to hold it.</source>
        <translation>它在這裡可能變更你的檔案，而且沒有沙箱可以限制它。</translation>
    </message>
    <message>
        <source>It did not end within {seconds:.0f} s.</source>
        <translation>它沒有在 {seconds:.0f} 秒內結束。</translation>
    </message>
    <message>
        <source>It does the planning and the work. You can change it later in Settings.</source>
        <translation>它負責規劃與執行。之後可以在「設定」中更換。</translation>
    </message>
    <message>
        <source>It ended with exit status {status}.</source>
        <translation>它以結束狀態 {status} 結束。</translation>
    </message>
    <message>
        <source>It ended with status {status}.</source>
        <translation>它已結束，結束代碼為 {status}。</translation>
    </message>
    <message>
        <source>It gave no reason.</source>
        <translation>它沒有說明原因。</translation>
    </message>
    <message>
        <source>It goes to the system keyring, never to a file.</source>
        <translation>金鑰只會存入系統金鑰圈，不會寫入檔案。</translation>
    </message>
    <message>
        <source>It has cost about ${cost:.2f}. Going on allows another ${cap:.2f}.</source>
        <translation>目前已花費約 ${cost:.2f}。繼續將允許再花費 ${cap:.2f}。</translation>
    </message>
    <message>
        <source>It holds for this project, and Settings can take it back.</source>
        <translation>它對這個專案有效，可以在設定中收回。</translation>
    </message>
    <message>
        <source>It holds your home folder, with its credential stores. Name a folder inside that.</source>
        <translation>它包含你的家目錄及其中的憑證。請指定家目錄裡面的資料夾。</translation>
    </message>
    <message>
        <source>It holds {store}, which has credentials or this app&apos;s data. Name a folder beside that.</source>
        <translation>它包含 {store}，其中有憑證或本應用程式的資料。請指定它旁邊的資料夾。</translation>
    </message>
    <message>
        <source>It is damaged. Repair, or `ctor --repair`, sets it aside and keeps all that can be read.</source>
        <translation>檔案已損毀。使用「修復」或 `ctor --repair` 會將它擱置，並保留所有可讀取的內容。</translation>
    </message>
    <message>
        <source>It is named but not attached: {error}</source>
        <translation>已提及但未附加：{error}</translation>
    </message>
    <message>
        <source>It is not text, or too large to show.</source>
        <translation>它不是文字，或太大而無法顯示。</translation>
    </message>
    <message>
        <source>It is part of the project&apos;s repository. The rule is for folders outside it.</source>
        <translation>它是專案儲存庫的一部分。這條規則用於儲存庫之外的資料夾。</translation>
    </message>
    <message>
        <source>It must be a list</source>
        <translation>必須是陣列</translation>
    </message>
    <message>
        <source>It must be able to call tools.</source>
        <translation>模型必須能呼叫工具。</translation>
    </message>
    <message>
        <source>It must be an object</source>
        <translation>必須是物件</translation>
    </message>
    <message>
        <source>It needs a sandbox that can make a throwaway copy. {problem}</source>
        <translation>它需要能建立用完即丟副本的沙箱。{problem}</translation>
    </message>
    <message>
        <source>It printed nothing.</source>
        <translation>沒有任何輸出。</translation>
    </message>
    <message>
        <source>It ran in a sandbox; see Hooks in the manual.</source>
        <translation>它在沙箱中執行；請參閱手冊的 Hooks 一頁。</translation>
    </message>
    <message>
        <source>It ran out of time.</source>
        <translation>執行逾時。</translation>
    </message>
    <message>
        <source>It sent a message larger than the limit of {limit:g} MB.</source>
        <translation>它傳送的訊息超過上限 {limit:g} MB。</translation>
    </message>
    <message>
        <source>It skipped tests, and the sandbox has no grant of {rules}.</source>
        <translation>它略過了測試，而沙箱沒有 {rules} 的授權。</translation>
    </message>
    <message>
        <source>It wants {wanted} GB of memory, and this computer has {had} GB.</source>
        <translation>需要 {wanted} GB 記憶體，這部電腦有 {had} GB。</translation>
    </message>
    <message>
        <source>It was ended at its time limit, after {seconds:.0f} s.</source>
        <translation>它在 {seconds:.0f} 秒後達到時限而被終止。</translation>
    </message>
    <message>
        <source>It was {old}, and is now {new}.</source>
        <translation>它原本是{old}，現在是{new}。</translation>
    </message>
    <message>
        <source>Its check failed before the change, and passes now.</source>
        <translation>它的檢查在變更前失敗，現在通過。</translation>
    </message>
    <message>
        <source>Its check fails on the old code, and passes now.</source>
        <translation>它的檢查在舊程式碼上失敗，現在通過。</translation>
    </message>
    <message>
        <source>Its check fails, as the plan expects.</source>
        <translation>它的檢查如計畫預期地失敗。</translation>
    </message>
    <message>
        <source>Its check only passes: it passes on the old code too.</source>
        <translation>它的檢查只是通過：在舊程式碼上也會通過。</translation>
    </message>
    <message>
        <source>Its check only passes: the run did not see it fail.</source>
        <translation>它的檢查只是通過：這次執行沒有看到它失敗。</translation>
    </message>
    <message>
        <source>Its check passed, but ran no test.</source>
        <translation>它的檢查通過了，但沒有執行任何測試。</translation>
    </message>
    <message>
        <source>Its conversation goes for good. The project&apos;s files stay as they are.</source>
        <translation>對話將永久刪除，專案的檔案不受影響。</translation>
    </message>
    <message>
        <source>Its output starts like JSON, and is not one JSON object.</source>
        <translation>它的輸出開頭像 JSON，但不是單一的 JSON 物件。</translation>
    </message>
    <message>
        <source>JSON allows no comments. Remove this one</source>
        <translation>JSON 不允許註釋。請移除這個註釋</translation>
    </message>
    <message>
        <source>JSON allows no trailing comma after the last entry. Remove it</source>
        <translation>JSON 不允許最後一項之後有逗號。請移除它</translation>
    </message>
    <message>
        <source>JSON does not allow the character {character} here. Type it again in ASCII</source>
        <translation>JSON 不允許這裡出現字元 {character}。請用 ASCII 重新輸入</translation>
    </message>
    <message>
        <source>JSON takes only straight double quotes. Replace {quote} with &quot;</source>
        <translation>JSON 只接受直雙引號。請把 {quote} 換成 &quot;</translation>
    </message>
    <message>
        <source>Job output</source>
        <translation>背景工作輸出</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Keep the branch</source>
        <translation>保留分支</translation>
    </message>
    <message>
        <source>Keep the run&apos;s checkout</source>
        <translation>仍使用專屬的工作副本</translation>
    </message>
    <message>
        <source>Keep: {about}</source>
        <translation>保留：{about}</translation>
    </message>
    <message>
        <source>Kept the branch {branch}</source>
        <translation>已保留分支 {branch}</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>鍵盤快速鍵</translation>
    </message>
    <message>
        <source>Kind of grant</source>
        <translation>授權種類</translation>
    </message>
    <message>
        <source>Lan&amp;guage</source>
        <translation>語言(&amp;G)</translation>
    </message>
    <message>
        <source>Land it on this branch</source>
        <translation>併入這個分支</translation>
    </message>
    <message>
        <source>Last turn</source>
        <translation>上一回合</translation>
    </message>
    <message>
        <source>Leave empty to keep it</source>
        <translation>留空即保留原值</translation>
    </message>
    <message>
        <source>Leave empty to keep the saved key</source>
        <translation>留空即沿用已儲存的金鑰</translation>
    </message>
    <message>
        <source>Leave it empty to search public engines, with no key. The server must allow the JSON format.</source>
        <translation>留空則使用公開的搜尋引擎，不需金鑰。伺服器必須允許 JSON 格式。</translation>
    </message>
    <message>
        <source>Leave out</source>
        <translation>排除</translation>
    </message>
    <message>
        <source>Leave out {title}</source>
        <translation>排除 {title}</translation>
    </message>
    <message>
        <source>Leave plan mode</source>
        <translation>離開計畫模式</translation>
    </message>
    <message>
        <source>Leave plan mode first.</source>
        <translation>請先離開計畫模式。</translation>
    </message>
    <message>
        <source>Leave them out</source>
        <translation>不納入這些變更</translation>
    </message>
    <message>
        <source>Left out for a model that takes none.</source>
        <translation>模型不支援時會忽略。</translation>
    </message>
    <message>
        <source>Let a command connect to your server on port {port}</source>
        <translation>讓指令連線到你在連接埠 {port} 上的伺服器</translation>
    </message>
    <message>
        <source>Let a command reach {host}</source>
        <translation>讓指令連線到 {host}</translation>
    </message>
    <message>
        <source>Let a command reach {host} at a private address</source>
        <translation>允許指令連到位於私有位址的 {host}</translation>
    </message>
    <message>
        <source>Let the agent resolve it</source>
        <translation>交給代理解決</translation>
    </message>
    <message>
        <source>Let {tool} go on</source>
        <translation>讓 {tool} 繼續</translation>
    </message>
    <message>
        <source>Light theme</source>
        <translation>淺色主題</translation>
    </message>
    <message>
        <source>Line {number}: {text}</source>
        <translation>第 {number} 行：{text}</translation>
    </message>
    <message>
        <source>List</source>
        <translation>列出</translation>
    </message>
    <message>
        <source>List models</source>
        <translation>列出模型</translation>
    </message>
    <message>
        <source>Load a model that can call tools, or give llama.cpp such a template with --chat-template-file.</source>
        <translation>請載入能呼叫工具的模型，或用 --chat-template-file 為 llama.cpp 指定支援工具的範本。</translation>
    </message>
    <message>
        <source>Load a model that can call tools.</source>
        <translation>請載入能呼叫工具的模型。</translation>
    </message>
    <message>
        <source>Load the skill</source>
        <translation>載入技能</translation>
    </message>
    <message>
        <source>Loading the model…</source>
        <translation>正在載入模型…</translation>
    </message>
    <message>
        <source>Local model</source>
        <translation>本機模型</translation>
    </message>
    <message>
        <source>Local model status</source>
        <translation>本機模型狀態</translation>
    </message>
    <message>
        <source>Locate folder…</source>
        <translation>指定資料夾位置…</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新整理</translation>
    </message>
    <message>
        <source>Look at each task before the next begins.</source>
        <translation>在下一個任務開始前，先查看每個任務。</translation>
    </message>
    <message>
        <source>Look at these</source>
        <translation>請看看這些</translation>
    </message>
    <message>
        <source>Looking for faults</source>
        <translation>正在尋找缺陷</translation>
    </message>
    <message>
        <source>Low</source>
        <translation>低</translation>
    </message>
    <message>
        <source>MCP servers</source>
        <translation>MCP 伺服器</translation>
    </message>
    <message>
        <source>MCP servers go in a JSON object, as in {&quot;mcpServers&quot;: {&quot;name&quot;: {&quot;command&quot;: &quot;…&quot;}}}.</source>
        <translation>MCP 伺服器須寫在 JSON 物件中，例如 {&quot;mcpServers&quot;: {&quot;name&quot;: {&quot;command&quot;: &quot;…&quot;}}}。</translation>
    </message>
    <message>
        <source>MCP servers, at {place}: {cause}.</source>
        <translation>MCP 伺服器，位於 {place}：{cause}。</translation>
    </message>
    <message>
        <source>MCP servers, line {line}, column {column}: {cause}.</source>
        <translation>MCP 伺服器，第 {line} 行第 {column} 個字元：{cause}。</translation>
    </message>
    <message>
        <source>MCP servers: {error}.</source>
        <translation>MCP 伺服器：{error}。</translation>
    </message>
    <message>
        <source>MCP tools while planning</source>
        <translation>規劃時的 MCP 工具</translation>
    </message>
    <message>
        <source>Made by a check, and left out of the commits</source>
        <translation>由檢查產生，未納入提交</translation>
    </message>
    <message>
        <source>Manage usage</source>
        <translation>管理用量</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>使用手冊</translation>
    </message>
    <message>
        <source>Mark done</source>
        <translation>標示為完成</translation>
    </message>
    <message>
        <source>Marked done by you</source>
        <translation>由你標記為完成</translation>
    </message>
    <message>
        <source>Medium</source>
        <translation>中</translation>
    </message>
    <message>
        <source>Mend that, then try again.</source>
        <translation>請排除問題後再試。</translation>
    </message>
    <message>
        <source>Mention a file</source>
        <translation>提及檔案</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>合併</translation>
    </message>
    <message>
        <source>Merge into {branch}</source>
        <translation>合併到 {branch}</translation>
    </message>
    <message>
        <source>Merged the branch {branch}</source>
        <translation>已合併分支 {branch}</translation>
    </message>
    <message>
        <source>Merged the branch {branch} into {target}</source>
        <translation>已把分支 {branch} 合併到 {target}</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>訊息</translation>
    </message>
    <message>
        <source>Message from the lead</source>
        <translation>來自主代理的訊息</translation>
    </message>
    <message>
        <source>Message from {name}</source>
        <translation>來自 {name} 的訊息</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Mode after approval</source>
        <translation>核准後的模式</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Model for carrying out</source>
        <translation>執行計畫的模型</translation>
    </message>
    <message>
        <source>Model for the second opinion</source>
        <translation>提供第二意見的模型</translation>
    </message>
    <message>
        <source>Model settings</source>
        <translation>模型設定</translation>
    </message>
    <message>
        <source>Model status</source>
        <translation>模型狀態</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>More able than the 4B, and slower.</source>
        <translation>比 4B 更強，但較慢。</translation>
    </message>
    <message>
        <source>My edits to the plan:</source>
        <translation>我對計畫的修改：</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名稱</translation>
    </message>
    <message>
        <source>Name of the new branch</source>
        <translation>新分支的名稱</translation>
    </message>
    <message>
        <source>Name the plan to carry out, as in /plan execute plan/my-change.md</source>
        <translation>請指定要執行的計畫，例如 /plan execute plan/my-change.md</translation>
    </message>
    <message>
        <source>Needs sign-in</source>
        <translation>需要登入</translation>
    </message>
    <message>
        <source>New &amp;branch…</source>
        <translation>新增分支(&amp;B)…</translation>
    </message>
    <message>
        <source>New branch</source>
        <translation>新增分支</translation>
    </message>
    <message>
        <source>New branch…</source>
        <translation>新增分支…</translation>
    </message>
    <message>
        <source>New commits on the branch overlap uncommitted work, so {files} has conflict markers.</source>
        <translation>分支上的新提交與未提交的成果重疊，所以 {files} 中有衝突標記。</translation>
    </message>
    <message>
        <source>New commits on your branch conflict with it in {files}.</source>
        <translation>你分支上的新提交與它在 {files} 中有衝突。</translation>
    </message>
    <message>
        <source>New line</source>
        <translation>換行</translation>
    </message>
    <message>
        <source>New session</source>
        <translation>新增工作階段</translation>
    </message>
    <message>
        <source>New session in its own c&amp;heckout</source>
        <translation>在專屬工作副本中新增工作階段(&amp;H)</translation>
    </message>
    <message>
        <source>New session in this project</source>
        <translation>在此專案新增工作階段</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一個</translation>
    </message>
    <message>
        <source>Next match (older)</source>
        <translation>下一個符合項（較舊）</translation>
    </message>
    <message>
        <source>Next request</source>
        <translation>下一個請求</translation>
    </message>
    <message>
        <source>No branch is checked out</source>
        <translation>目前不在任何分支上</translation>
    </message>
    <message>
        <source>No cap</source>
        <translation>無上限</translation>
    </message>
    <message>
        <source>No check shows that it works.</source>
        <translation>沒有檢查能證明它可以運作。</translation>
    </message>
    <message>
        <source>No editor was found. Name yours in $VISUAL or $EDITOR.</source>
        <translation>找不到編輯器。請在 $VISUAL 或 $EDITOR 中指定。</translation>
    </message>
    <message>
        <source>No fault confirmed</source>
        <translation>沒有確認的缺陷</translation>
    </message>
    <message>
        <source>No file will change. You can undo this.</source>
        <translation>不會變更任何檔案。這項操作可以復原。</translation>
    </message>
    <message>
        <source>No finished step has a check that should pass now</source>
        <translation>已完成的步驟中，沒有現在應該通過的檢查</translation>
    </message>
    <message>
        <source>No folder is at {path}. Create it, or take the grant back.</source>
        <translation>{path} 沒有資料夾。請建立它，或收回授權。</translation>
    </message>
    <message>
        <source>No key? “This computer” needs none, and no account.</source>
        <translation>沒有金鑰？「這部電腦」不需要金鑰，也不需要帳號。</translation>
    </message>
    <message>
        <source>No keyring holds your sign-in. Unlock yours and restart the servers, or sign in again.</source>
        <translation>沒有金鑰圈存有你的登入資料。請解鎖金鑰圈並重新啟動伺服器，或重新登入。</translation>
    </message>
    <message>
        <source>No keyring showed the tokens. If yours is locked, unlock it and run `ctor --sign-out`.</source>
        <translation>金鑰圈中找不到權杖。如果金鑰圈已鎖定，請解鎖後執行 `ctor --sign-out`。</translation>
    </message>
    <message>
        <source>No matches</source>
        <translation>沒有符合項</translation>
    </message>
    <message>
        <source>No message could be drafted. {reason}</source>
        <translation>無法草擬訊息。{reason}</translation>
    </message>
    <message>
        <source>No model is chosen yet.
Choose one in the window&apos;s settings, or set CTOR_BASE_URL, CTOR_MODEL and CTOR_API_KEY.</source>
        <translation>尚未選擇模型。
請在視窗的設定中選擇，或設定 CTOR_BASE_URL、CTOR_MODEL 和 CTOR_API_KEY。</translation>
    </message>
    <message>
        <source>No output</source>
        <translation>沒有輸出</translation>
    </message>
    <message>
        <source>No output yet</source>
        <translation>尚無輸出</translation>
    </message>
    <message>
        <source>No plan is under review.</source>
        <translation>目前沒有正在審閱的計畫。</translation>
    </message>
    <message>
        <source>No plan matches.</source>
        <translation>沒有符合的計畫。</translation>
    </message>
    <message>
        <source>No project is open</source>
        <translation>沒有開啟的專案</translation>
    </message>
    <message>
        <source>No run yet</source>
        <translation>尚未執行</translation>
    </message>
    <message>
        <source>No sandbox</source>
        <translation>沒有沙箱</translation>
    </message>
    <message>
        <source>No sandbox can hold it, so git could run programs that the repository configures.</source>
        <translation>沒有沙箱能限制它，因此 git 可能執行儲存庫所設定的程式。</translation>
    </message>
    <message>
        <source>No sandbox can hold it, so this command could change the project while planning.</source>
        <translation>沒有沙箱能限制它，因此這個指令可能在規劃期間變更專案。</translation>
    </message>
    <message>
        <source>No sandbox can hold it, so this command would run with all your rights.</source>
        <translation>沒有沙箱能限制它，因此這個指令會以你的全部權限執行。</translation>
    </message>
    <message>
        <source>No second opinion</source>
        <translation>沒有取得第二意見</translation>
    </message>
    <message>
        <source>No server is running.</source>
        <translation>沒有執行中的伺服器。</translation>
    </message>
    <message>
        <source>No session matches</source>
        <translation>沒有符合的工作階段</translation>
    </message>
    <message>
        <source>No sessions yet</source>
        <translation>尚無工作階段</translation>
    </message>
    <message>
        <source>No socket is at {path}.</source>
        <translation>{path} 沒有通訊端。</translation>
    </message>
    <message>
        <source>No steps</source>
        <translation>沒有步驟</translation>
    </message>
    <message>
        <source>No system keyring would take the header {name}, so it is held only until you quit. To keep it, install or unlock a keyring.</source>
        <translation>沒有系統金鑰圈可以儲存標頭 {name}，所以只會保留到你結束程式為止。若要保留，請安裝或解鎖金鑰圈。</translation>
    </message>
    <message>
        <source>No system keyring would take the key, so it is held only until you quit. To keep it, install or unlock a keyring, or set {variable}.</source>
        <translation>沒有可存放金鑰的系統金鑰圈，因此金鑰只保留到你結束程式為止。若要保留，請安裝或解鎖金鑰圈，或設定 {variable}。</translation>
    </message>
    <message>
        <source>No system keyring would take the sign-in, so it lasts only until you quit. To keep it, install or unlock a keyring.</source>
        <translation>沒有系統金鑰圈可以儲存登入資料，所以只會保留到你結束程式為止。若要保留，請安裝或解鎖金鑰圈。</translation>
    </message>
    <message>
        <source>No terminal was found. Name yours in $TERMINAL. The agent works in {folder}.</source>
        <translation>找不到終端機。請在 $TERMINAL 中指定你的終端機。代理在 {folder} 中工作。</translation>
    </message>
    <message>
        <source>None of them</source>
        <translation>都不選</translation>
    </message>
    <message>
        <source>Not committed. {problem}</source>
        <translation>尚未提交。{problem}</translation>
    </message>
    <message>
        <source>Not committed: {title}</source>
        <translation>未提交：{title}</translation>
    </message>
    <message>
        <source>Not done</source>
        <translation>未完成</translation>
    </message>
    <message>
        <source>Not every command in this line can be checked against your rules.</source>
        <translation>這一行中有些指令無法依你的規則檢查。</translation>
    </message>
    <message>
        <source>Not in use. {why}</source>
        <translation>未生效。{why}</translation>
    </message>
    <message>
        <source>Not landed</source>
        <translation>未併入</translation>
    </message>
    <message>
        <source>Not named in the plan</source>
        <translation>計畫中未提及</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>暫時不要</translation>
    </message>
    <message>
        <source>Not shown: the changes before it are already too long.</source>
        <translation>未顯示：在它之前的變更已經太長。</translation>
    </message>
    <message>
        <source>Not tried</source>
        <translation>未試跑</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>備註</translation>
    </message>
    <message>
        <source>Nothing can be saved until this is mended.</source>
        <translation>修正此問題之前，無法儲存任何設定。</translation>
    </message>
    <message>
        <source>Nothing has changed.</source>
        <translation>沒有任何變更。</translation>
    </message>
    <message>
        <source>Nothing is granted. When a command needs an env file, a variable, a server or a folder from outside the sandbox, you are offered it, and what you grant is listed here.</source>
        <translation>尚未授權任何內容。當指令需要沙箱之外的 env 檔案、變數、伺服器或資料夾時，會詢問你，你授權的內容會列在這裡。</translation>
    </message>
    <message>
        <source>Nothing matches</source>
        <translation>沒有符合的項目</translation>
    </message>
    <message>
        <source>Nothing of yours has changed, and the task&apos;s work is kept.</source>
        <translation>你的內容都沒有變動，這項任務的工作也已保留。</translation>
    </message>
    <message>
        <source>Nothing was approved. {problem}</source>
        <translation>沒有核准任何內容。{problem}</translation>
    </message>
    <message>
        <source>Nothing was changed, as other changes overlap this work in {files}. Undo or move those changes first.</source>
        <translation>沒有變更任何內容，因為其他變更與這些工作在 {files} 中有重疊。請先復原或移走那些變更。</translation>
    </message>
    <message>
        <source>Nothing was changed, as {path} cannot be written: {reason}.</source>
        <translation>沒有做任何變更，因為無法寫入 {path}：{reason}。</translation>
    </message>
    <message>
        <source>Nothing was merged, as the run has unfinished work in {files}. Resume it, or keep the branch, which commits that work.</source>
        <translation>沒有合併任何內容，因為這次執行在 {files} 中還有未完成的工作。請繼續執行，或保留分支（這會提交那些工作）。</translation>
    </message>
    <message>
        <source>Nothing was merged, as there are uncommitted changes in {files}. Commit or revert them.</source>
        <translation>沒有合併任何內容，因為 {files} 中有未提交的變更。請提交或還原它們。</translation>
    </message>
    <message>
        <source>Nothing was merged, as {branch} conflicts with your branch in {files}. Keep the branch, then run `git merge {branch}` and resolve the conflict.</source>
        <translation>沒有合併任何內容，因為 {branch} 與你的分支在 {files} 中有衝突。請保留分支，然後執行 `git merge {branch}` 並解決衝突。</translation>
    </message>
    <message>
        <source>Nothing was merged. Switch to the branch that {branch} should join, then merge again.</source>
        <translation>沒有合併任何內容。請切換到 {branch} 要併入的分支，再合併一次。</translation>
    </message>
    <message>
        <source>Nothing was pushed, as {remote} has commits on {branch} that you do not have. With that branch checked out, run `git pull --rebase {remote} {branch}`, and push again.</source>
        <translation>沒有推送任何內容，因為 {remote} 的 {branch} 上有你沒有的提交。請切換到該分支，執行 `git pull --rebase {remote} {branch}`，然後再推送。</translation>
    </message>
    <message>
        <source>Notification</source>
        <translation>通知</translation>
    </message>
    <message>
        <source>Offer auto mode where a sandbox holds</source>
        <translation>沙箱可用時提供自動模式</translation>
    </message>
    <message>
        <source>Older tool results were shortened for the model, to free its context.</source>
        <translation>已為模型縮短較早的工具結果，以騰出上下文。</translation>
    </message>
    <message>
        <source>On a branch of its own. Your folder stays as it is until you merge.</source>
        <translation>在專屬的分支上進行。合併之前，你的資料夾會維持原狀。</translation>
    </message>
    <message>
        <source>On macOS the sandbox is read-only: builds that write the project fail while planning, and auto mode is off.</source>
        <translation>macOS 上的沙箱是唯讀的：規劃期間會寫入專案的建置將失敗，自動模式也無法使用。</translation>
    </message>
    <message>
        <source>On words that are not in this text, “{quote}”:
{text}</source>
        <translation>關於目前內容中已沒有的「{quote}」：
{text}</translation>
    </message>
    <message>
        <source>On {place}:</source>
        <translation>關於 {place}：</translation>
    </message>
    <message>
        <source>On “{words}”: </source>
        <translation>關於「{words}」：</translation>
    </message>
    <message>
        <source>Once a plan is approved or executed, its tasks and their evidence appear here.</source>
        <translation>計畫核准或執行後，它的任務和證據會顯示在這裡。</translation>
    </message>
    <message>
        <source>One on each line, such as a code index beside the project. Changes there are real.</source>
        <translation>每行一個，例如專案旁的程式碼索引。在這些位置的變更會實際生效。</translation>
    </message>
    <message>
        <source>One rule on each line</source>
        <translation>每行一條規則</translation>
    </message>
    <message>
        <source>Only VS Code fills in {text}. Put the value in a variable, and name that.</source>
        <translation>只有 VS Code 會填入 {text}。請把值放進變數，並指定該變數。</translation>
    </message>
    <message>
        <source>Only a finished task can be undone, and only an undone one redone.</source>
        <translation>只能復原已完成的任務，也只能重做已復原的任務。</translation>
    </message>
    <message>
        <source>Only a run that is over can be challenged.</source>
        <translation>只能挑戰已經結束的執行。</translation>
    </message>
    <message>
        <source>Only if the server asks for one</source>
        <translation>伺服器要求時才需填寫</translation>
    </message>
    <message>
        <source>Only its line ends or encoding changed.</source>
        <translation>只有換行字元或編碼有變更。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>開啟</translation>
    </message>
    <message>
        <source>Open &amp;terminal</source>
        <translation>開啟終端機(&amp;T)</translation>
    </message>
    <message>
        <source>Open a session in a project to see its grants.</source>
        <translation>在專案中開啟工作階段，即可查看它的授權。</translation>
    </message>
    <message>
        <source>Open file</source>
        <translation>開啟檔案</translation>
    </message>
    <message>
        <source>Open folder</source>
        <translation>開啟資料夾</translation>
    </message>
    <message>
        <source>Open folder…</source>
        <translation>開啟資料夾…</translation>
    </message>
    <message>
        <source>Open in your browser</source>
        <translation>在瀏覽器中開啟</translation>
    </message>
    <message>
        <source>Open in your editor</source>
        <translation>在編輯器中開啟</translation>
    </message>
    <message>
        <source>Open plan file</source>
        <translation>開啟計畫檔案</translation>
    </message>
    <message>
        <source>Open pull re&amp;quest</source>
        <translation>建立拉取請求(&amp;Q)</translation>
    </message>
    <message>
        <source>Open pull request</source>
        <translation>建立拉取請求</translation>
    </message>
    <message>
        <source>Open terminal</source>
        <translation>開啟終端機</translation>
    </message>
    <message>
        <source>Open {title}</source>
        <translation>開啟 {title}</translation>
    </message>
    <message>
        <source>OpenAI does not allow this request on your ChatGPT plan. Use another model, or a key.</source>
        <translation>OpenAI 不允許用你的 ChatGPT 方案發出這個請求。請改用其他模型或金鑰。</translation>
    </message>
    <message>
        <source>OpenAI refused the sign-in ({code}).</source>
        <translation>OpenAI 拒絕了登入（{code}）。</translation>
    </message>
    <message>
        <source>OpenAI&apos;s answer did not name this app&apos;s registration. Continue again.</source>
        <translation>OpenAI 的回覆沒有指明本應用程式的註冊。請再繼續一次。</translation>
    </message>
    <message>
        <source>OpenAI&apos;s proof of who you are is not valid. Check the clock, and continue again.</source>
        <translation>OpenAI 給出的身分證明無效。請檢查時鐘，然後再繼續一次。</translation>
    </message>
    <message>
        <source>OpenAI&apos;s sign-in server cannot be reached just now.</source>
        <translation>目前無法連線到 OpenAI 的登入伺服器。</translation>
    </message>
    <message>
        <source>OpenAI&apos;s sign-in server sent an answer that cannot be read.</source>
        <translation>OpenAI 的登入伺服器傳回了無法讀取的回覆。</translation>
    </message>
    <message>
        <source>OpenRouter cannot be reached just now. Check the network, and sign in again.</source>
        <translation>目前無法連線到 OpenRouter。請檢查網路，然後重新登入。</translation>
    </message>
    <message>
        <source>Opening the pull request…</source>
        <translation>正在建立拉取請求…</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>選用</translation>
    </message>
    <message>
        <source>Optional · </source>
        <translation>選用 · </translation>
    </message>
    <message>
        <source>Optional, and not done</source>
        <translation>選用且未完成</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>選項</translation>
    </message>
    <message>
        <source>Or allow, then</source>
        <translation>或允許，然後</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>結果</translation>
    </message>
    <message>
        <source>Outline</source>
        <translation>大綱</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>輸出</translation>
    </message>
    <message>
        <source>Output of the check</source>
        <translation>檢查的輸出</translation>
    </message>
    <message>
        <source>Outside the sandbox</source>
        <translation>在沙箱之外</translation>
    </message>
    <message>
        <source>P&amp;lans</source>
        <translation>計畫(&amp;L)</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>頁面</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>目錄</translation>
    </message>
    <message>
        <source>Passed the agent&apos;s own check</source>
        <translation>通過代理自選的檢查</translation>
    </message>
    <message>
        <source>Passes now, and this step must make it fail</source>
        <translation>目前通過，而這個步驟必須讓它失敗</translation>
    </message>
    <message>
        <source>Past sessions</source>
        <translation>過去的工作階段</translation>
    </message>
    <message>
        <source>Paste the JSON from a server&apos;s README below what is there. Write ${NAME} for a secret in a variable.</source>
        <translation>將伺服器 README 中的 JSON 貼在現有內容下方。存放在環境變數中的金鑰請寫成 ${NAME}。</translation>
    </message>
    <message>
        <source>Paste your {title} key</source>
        <translation>貼上你的 {title} 金鑰</translation>
    </message>
    <message>
        <source>Pause after each task</source>
        <translation>每個任務完成後暫停</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暫停</translation>
    </message>
    <message>
        <source>Paused after this task, as you asked.</source>
        <translation>已依你的要求，在這個任務之後暫停。</translation>
    </message>
    <message>
        <source>Paused in {folder}.</source>
        <translation>{folder}：已暫停。</translation>
    </message>
    <message>
        <source>Permissions</source>
        <translation>權限</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>計畫</translation>
    </message>
    <message>
        <source>Plan a change before making it</source>
        <translation>先規劃，再動手變更</translation>
    </message>
    <message>
        <source>Plan a change, approve it, and watch each step be checked and committed.</source>
        <translation>規劃變更、核准計畫，再看著每個步驟通過檢查並提交。</translation>
    </message>
    <message>
        <source>Plan check</source>
        <translation>計畫檢查</translation>
    </message>
    <message>
        <source>Plan mode</source>
        <translation>計畫模式</translation>
    </message>
    <message>
        <source>Plan mode is not on.</source>
        <translation>目前不在計畫模式。</translation>
    </message>
    <message>
        <source>Plan mode, or approve with feedback</source>
        <translation>切換計畫模式，或附上意見並核准</translation>
    </message>
    <message>
        <source>Plan progress</source>
        <translation>計畫進度</translation>
    </message>
    <message>
        <source>Plan text</source>
        <translation>計畫內容</translation>
    </message>
    <message>
        <source>Plan under review</source>
        <translation>審閱中的計畫</translation>
    </message>
    <message>
        <source>Planning cannot change your files, but what this server does is outside that promise: a command can change its data for real.</source>
        <translation>規劃無法變更你的檔案，但這個伺服器的行為不在該承諾之內：指令可以真正改動它的資料。</translation>
    </message>
    <message>
        <source>Planning works on a copy of the project, which is slower, because another disk is mounted inside it.</source>
        <translation>因為專案內掛載了另一個磁碟，規劃會在專案的副本上進行，速度較慢。</translation>
    </message>
    <message>
        <source>Planning works on a copy of the project, which is slower. Bubblewrap 0.11 or later needs no copy.</source>
        <translation>規劃會在專案的副本上進行，速度較慢。bubblewrap 0.11 以上的版本不需要副本。</translation>
    </message>
    <message>
        <source>Plans</source>
        <translation>計畫</translation>
    </message>
    <message>
        <source>Plans of the project</source>
        <translation>專案的計畫</translation>
    </message>
    <message>
        <source>Port {port} is taken or reserved on your side, so the background server is at {link}</source>
        <translation>連接埠 {port} 在你這邊已被佔用或保留，所以背景伺服器位於 {link}</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>預覽</translation>
    </message>
    <message>
        <source>Preview of your edit</source>
        <translation>編輯預覽</translation>
    </message>
    <message>
        <source>Previous match (newer)</source>
        <translation>上一個符合項（較新）</translation>
    </message>
    <message>
        <source>Previous request</source>
        <translation>上一個請求</translation>
    </message>
    <message>
        <source>Programs outside the sandbox, such as Docker, see your folder and not the run&apos;s own checkout. Unless the run works in your folder, a check that runs outside it counts as unverified.</source>
        <translation>沙箱之外的程式（例如 Docker）看到的是你的資料夾，而不是這次執行專屬的工作副本。除非改在你的資料夾中執行，否則在沙箱之外執行的檢查會視為未驗證。</translation>
    </message>
    <message>
        <source>Protocol</source>
        <translation>通訊協定</translation>
    </message>
    <message>
        <source>Push</source>
        <translation>推送</translation>
    </message>
    <message>
        <source>Push the branch, and open a pull request for it</source>
        <translation>推送分支，並為它建立拉取請求</translation>
    </message>
    <message>
        <source>Push without hooks</source>
        <translation>略過掛鉤並推送</translation>
    </message>
    <message>
        <source>Pushed {branch} to {remote}.</source>
        <translation>已把 {branch} 推送到 {remote}。</translation>
    </message>
    <message>
        <source>Pushing…</source>
        <translation>正在推送…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>結束</translation>
    </message>
    <message>
        <source>Re&amp;name session…</source>
        <translation>重新命名工作階段(&amp;N)…</translation>
    </message>
    <message>
        <source>Read</source>
        <translation>讀取</translation>
    </message>
    <message>
        <source>Read an env file</source>
        <translation>讀取 env 檔案</translation>
    </message>
    <message>
        <source>Read the env file {subject}</source>
        <translation>讀取 env 檔案 {subject}</translation>
    </message>
    <message>
        <source>Read the inbox</source>
        <translation>讀取收件匣</translation>
    </message>
    <message>
        <source>Read the repository</source>
        <translation>讀取儲存庫</translation>
    </message>
    <message>
        <source>Read {path}</source>
        <translation>讀取 {path}</translation>
    </message>
    <message>
        <source>Reading the changes…</source>
        <translation>正在讀取變更…</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就緒</translation>
    </message>
    <message>
        <source>Reason for denying</source>
        <translation>拒絕的原因</translation>
    </message>
    <message>
        <source>Reasoning</source>
        <translation>推理</translation>
    </message>
    <message>
        <source>Reasoning effort</source>
        <translation>推理強度</translation>
    </message>
    <message>
        <source>Recommended</source>
        <translation>建議</translation>
    </message>
    <message>
        <source>Redo task</source>
        <translation>重做任務</translation>
    </message>
    <message>
        <source>Redo {title}</source>
        <translation>重做 {title}</translation>
    </message>
    <message>
        <source>Redone</source>
        <translation>已重做</translation>
    </message>
    <message>
        <source>Redone in the files, but not committed</source>
        <translation>已在檔案中重做，但尚未提交</translation>
    </message>
    <message>
        <source>Refuse them all</source>
        <translation>全部拒絕</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>不允許</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>駁回</translation>
    </message>
    <message>
        <source>Rejected plan</source>
        <translation>已駁回的計畫</translation>
    </message>
    <message>
        <source>Remove a rule under Permissions, or in the project&apos;s own settings.</source>
        <translation>請在「權限」下或專案自己的設定中移除規則。</translation>
    </message>
    <message>
        <source>Remove header</source>
        <translation>移除標頭</translation>
    </message>
    <message>
        <source>Removed line {number}: {text}</source>
        <translation>刪除的第 {number} 行：{text}</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重新命名</translation>
    </message>
    <message>
        <source>Rename the session</source>
        <translation>重新命名工作階段</translation>
    </message>
    <message>
        <source>Rename this session</source>
        <translation>重新命名這個工作階段</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重新命名…</translation>
    </message>
    <message>
        <source>Repair</source>
        <translation>修復</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>報告</translation>
    </message>
    <message>
        <source>Report a fault</source>
        <translation>回報缺陷</translation>
    </message>
    <message>
        <source>Report copied</source>
        <translation>已複製報告</translation>
    </message>
    <message>
        <source>Request changes</source>
        <translation>要求修改</translation>
    </message>
    <message>
        <source>Request {n} of {total}</source>
        <translation>第 {n} 個請求，共 {total} 個</translation>
    </message>
    <message>
        <source>Reset &amp;layout</source>
        <translation>重設版面配置(&amp;L)</translation>
    </message>
    <message>
        <source>Reset &amp;zoom</source>
        <translation>重設縮放(&amp;Z)</translation>
    </message>
    <message>
        <source>Restart servers</source>
        <translation>重新啟動伺服器</translation>
    </message>
    <message>
        <source>Result of the second opinion</source>
        <translation>第二意見的結果</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>繼續</translation>
    </message>
    <message>
        <source>Resume download</source>
        <translation>繼續下載</translation>
    </message>
    <message>
        <source>Resume makes a new one, with the work that was last saved. Any later step is done again.</source>
        <translation>按「繼續」會以最後儲存的工作建立新的工作副本。在那之後的步驟都會重做。</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重試</translation>
    </message>
    <message>
        <source>Revert file</source>
        <translation>還原檔案</translation>
    </message>
    <message>
        <source>Revert hunk</source>
        <translation>還原區塊</translation>
    </message>
    <message>
        <source>Reverted by {commit}</source>
        <translation>已由 {commit} 還原</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>審閱</translation>
    </message>
    <message>
        <source>Review a teammate&apos;s plan</source>
        <translation>審閱隊友的計畫</translation>
    </message>
    <message>
        <source>Revise</source>
        <translation>修訂</translation>
    </message>
    <message>
        <source>Revise {title}</source>
        <translation>修訂 {title}</translation>
    </message>
    <message>
        <source>Revised plan</source>
        <translation>修訂後的計畫</translation>
    </message>
    <message>
        <source>Revision</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Revision {number} of {count}</source>
        <translation>第 {number} 版，共 {count} 版</translation>
    </message>
    <message>
        <source>Rewind</source>
        <translation>回溯</translation>
    </message>
    <message>
        <source>Rewind to before this message</source>
        <translation>回溯到這則訊息之前</translation>
    </message>
    <message>
        <source>Rewind to before “{message}”?</source>
        <translation>要回溯到「{message}」之前嗎？</translation>
    </message>
    <message>
        <source>Reword the request, or use another model.</source>
        <translation>請換個說法，或改用其他模型。</translation>
    </message>
    <message>
        <source>Rewound to an earlier point.</source>
        <translation>已回溯到較早的位置。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>執行</translation>
    </message>
    <message>
        <source>Run</source>
        <comment>the noun</comment>
        <translation>執行情況</translation>
    </message>
    <message>
        <source>Run a command</source>
        <translation>執行指令</translation>
    </message>
    <message>
        <source>Run a command in the background</source>
        <translation>在背景執行指令</translation>
    </message>
    <message>
        <source>Run a saved plan</source>
        <translation>執行已儲存的計畫</translation>
    </message>
    <message>
        <source>Run in a worktree</source>
        <translation>在工作樹中執行</translation>
    </message>
    <message>
        <source>Run outside the sandbox</source>
        <translation>在沙箱之外執行</translation>
    </message>
    <message>
        <source>Run the git hooks</source>
        <translation>執行 git 掛鉤</translation>
    </message>
    <message>
        <source>Run this check on the old code</source>
        <translation>在舊程式碼上執行這項檢查</translation>
    </message>
    <message>
        <source>Run this check outside the sandbox, with all of your rights.</source>
        <translation>在沙箱之外，以你的全部權限執行這項檢查。</translation>
    </message>
    <message>
        <source>Run those marked read-only, and ask about unmarked ones</source>
        <translation>執行標示為唯讀的工具，未標示的先詢問</translation>
    </message>
    <message>
        <source>Run those marked read-only, and unmarked ones too</source>
        <translation>執行標示為唯讀的工具，未標示的也執行</translation>
    </message>
    <message>
        <source>Run {command} outside the sandbox</source>
        <translation>在沙箱之外執行 {command}</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>執行中</translation>
    </message>
    <message>
        <source>Runs unasked, unless the mode refuses it.</source>
        <translation>直接執行，除非目前的模式不允許。</translation>
    </message>
    <message>
        <source>Same model</source>
        <translation>相同模型</translation>
    </message>
    <message>
        <source>Sandbox: {name}</source>
        <translation>沙箱：{name}</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>儲存</translation>
    </message>
    <message>
        <source>Save changes</source>
        <translation>儲存變更</translation>
    </message>
    <message>
        <source>Save comment</source>
        <translation>儲存註解</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>已儲存</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在儲存…</translation>
    </message>
    <message>
        <source>Say what should change in the plan</source>
        <translation>說明計畫要如何修改</translation>
    </message>
    <message>
        <source>SearXNG address</source>
        <translation>SearXNG 位址</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜尋</translation>
    </message>
    <message>
        <source>Search s&amp;essions</source>
        <translation>搜尋工作階段(&amp;E)</translation>
    </message>
    <message>
        <source>Search sessions</source>
        <translation>搜尋工作階段</translation>
    </message>
    <message>
        <source>Search the web</source>
        <translation>搜尋網頁</translation>
    </message>
    <message>
        <source>Second opinion</source>
        <translation>第二意見</translation>
    </message>
    <message>
        <source>Second opinion from {model}: {found}</source>
        <translation>來自 {model} 的第二意見：{found}</translation>
    </message>
    <message>
        <source>Second opinion: {found}</source>
        <translation>第二意見：{found}</translation>
    </message>
    <message>
        <source>Secret</source>
        <translation>機密</translation>
    </message>
    <message>
        <source>Secret values go to the system keyring, and the others to the settings file.</source>
        <translation>機密的值會存入系統金鑰圈，其他的存入設定檔。</translation>
    </message>
    <message>
        <source>See a variable</source>
        <translation>查看變數</translation>
    </message>
    <message>
        <source>See the variable {subject}</source>
        <translation>查看變數 {subject}</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>全選</translation>
    </message>
    <message>
        <source>Select lines and press Enter to comment on them.</source>
        <translation>選取幾行後按 Enter 即可加上註解。</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>傳送</translation>
    </message>
    <message numerus="yes">
        <source>Send answer</source>
        <comment>Send answers</comment>
        <translation>
            <numerusform>傳送回答</numerusform>
        </translation>
    </message>
    <message>
        <source>Send feedback</source>
        <translation>傳送意見</translation>
    </message>
    <message numerus="yes">
        <source>Send {n:,} comment</source>
        <comment>Send {n:,} comments</comment>
        <translation>
            <numerusform>傳送 {n:,} 則註解</numerusform>
        </translation>
    </message>
    <message>
        <source>Sent to be fixed</source>
        <translation>已送出修正</translation>
    </message>
    <message>
        <source>Servers start with a session.</source>
        <translation>伺服器會隨工作階段啟動。</translation>
    </message>
    <message>
        <source>Servers that give the agent more tools.</source>
        <translation>為代理提供更多工具的伺服器。</translation>
    </message>
    <message>
        <source>Serving at {link}</source>
        <translation>正在 {link} 提供服務</translation>
    </message>
    <message>
        <source>Session</source>
        <translation>工作階段</translation>
    </message>
    <message>
        <source>Session actions</source>
        <translation>工作階段動作</translation>
    </message>
    <message>
        <source>Session name</source>
        <translation>工作階段名稱</translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation>工作階段</translation>
    </message>
    <message>
        <source>Set it aside</source>
        <translation>先擱置</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>設定</translation>
    </message>
    <message>
        <source>Settings pages</source>
        <translation>設定頁面</translation>
    </message>
    <message>
        <source>Settings problem</source>
        <translation>設定問題</translation>
    </message>
    <message>
        <source>Shift+Tab approves with this feedback</source>
        <translation>按 Shift+Tab 核准並附上這些意見</translation>
    </message>
    <message>
        <source>Show c&amp;hanges</source>
        <translation>顯示變更(&amp;H)</translation>
    </message>
    <message>
        <source>Show changes</source>
        <translation>顯示變更</translation>
    </message>
    <message>
        <source>Show more</source>
        <translation>顯示更多</translation>
    </message>
    <message>
        <source>Show or hide sidebar</source>
        <translation>顯示或隱藏側邊欄</translation>
    </message>
    <message>
        <source>Show pro&amp;gress</source>
        <translation>顯示進度(&amp;G)</translation>
    </message>
    <message>
        <source>Show r&amp;un</source>
        <translation>顯示執行情況(&amp;U)</translation>
    </message>
    <message>
        <source>Show review</source>
        <translation>顯示審閱</translation>
    </message>
    <message>
        <source>Show the current one</source>
        <translation>顯示目前的版本</translation>
    </message>
    <message>
        <source>Show the run</source>
        <translation>顯示執行情況</translation>
    </message>
    <message>
        <source>Show what has changed</source>
        <translation>顯示變更了什麼</translation>
    </message>
    <message>
        <source>Side by side</source>
        <translation>並排檢視</translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation>登入</translation>
    </message>
    <message>
        <source>Sign in with OpenRouter</source>
        <translation>使用 OpenRouter 登入</translation>
    </message>
    <message>
        <source>Sign off each commit</source>
        <translation>為每個提交加上 Signed-off-by</translation>
    </message>
    <message>
        <source>Sign out</source>
        <translation>登出</translation>
    </message>
    <message>
        <source>Sign-in status</source>
        <translation>登入狀態</translation>
    </message>
    <message>
        <source>Signed in</source>
        <translation>已登入</translation>
    </message>
    <message>
        <source>Signed in as {name}</source>
        <translation>已登入為 {name}</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>略過</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已略過</translation>
    </message>
    <message>
        <source>Skipping waives that earlier check, and finishes this step.</source>
        <translation>略過會豁免那項較早的檢查，並完成這個步驟。</translation>
    </message>
    <message>
        <source>Something else</source>
        <translation>其他回答</translation>
    </message>
    <message>
        <source>Spending cap</source>
        <translation>費用上限</translation>
    </message>
    <message>
        <source>Start an agent</source>
        <translation>啟動代理</translation>
    </message>
    <message>
        <source>Start branch</source>
        <translation>建立分支</translation>
    </message>
    <message>
        <source>Start the server, or check the address in {place}.</source>
        <translation>請啟動伺服器，或檢查 {place} 中的位址。</translation>
    </message>
    <message>
        <source>Start with a plan, and nothing in the project changes until you approve it.</source>
        <translation>先從計畫開始。在你核准之前，專案不會有任何變更。</translation>
    </message>
    <message>
        <source>Start with fresh context</source>
        <translation>以全新的上下文開始</translation>
    </message>
    <message>
        <source>Start {title}, or check the address in {place}.</source>
        <translation>請啟動 {title}，或檢查 {place} 中的位址。</translation>
    </message>
    <message>
        <source>Started plan</source>
        <translation>已開始的計畫</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>啟動中</translation>
    </message>
    <message>
        <source>Starting mode</source>
        <translation>初始模式</translation>
    </message>
    <message>
        <source>Starting {agent}…</source>
        <translation>正在啟動 {agent}…</translation>
    </message>
    <message>
        <source>State of the branch</source>
        <translation>分支的狀態</translation>
    </message>
    <message>
        <source>Stays as it is, since later changes overlap this work</source>
        <translation>維持原狀，因為後來的變更與這些工作有重疊</translation>
    </message>
    <message>
        <source>Step {number}</source>
        <translation>步驟 {number}</translation>
    </message>
    <message>
        <source>Step {number} is blocked</source>
        <translation>步驟 {number} 受阻</translation>
    </message>
    <message>
        <source>Step {number} keeps failing</source>
        <translation>步驟 {number} 一再失敗</translation>
    </message>
    <message>
        <source>Step {number}: {fault}</source>
        <translation>步驟 {number}：{fault}</translation>
    </message>
    <message>
        <source>Step {number}: {text}</source>
        <translation>步驟 {number}：{text}</translation>
    </message>
    <message>
        <source>Still fails</source>
        <translation>仍然失敗</translation>
    </message>
    <message>
        <source>Still passes</source>
        <translation>仍然通過</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stop (Esc)</source>
        <translation>停止（Esc）</translation>
    </message>
    <message>
        <source>Stop challenge</source>
        <translation>停止挑戰</translation>
    </message>
    <message>
        <source>Stop here</source>
        <translation>就此停止</translation>
    </message>
    <message>
        <source>Stop job</source>
        <translation>停止背景工作</translation>
    </message>
    <message>
        <source>Stop trying the checks</source>
        <translation>停止試跑檢查</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Summarise the conversation to free the context</source>
        <translation>摘要對話，以釋出上下文空間</translation>
    </message>
    <message>
        <source>Summarising the conversation to make room…</source>
        <translation>正在摘要對話以騰出空間…</translation>
    </message>
    <message>
        <source>Summary of the changes</source>
        <translation>變更摘要</translation>
    </message>
    <message>
        <source>Summary of the run</source>
        <translation>執行摘要</translation>
    </message>
    <message>
        <source>System language</source>
        <translation>系統語言</translation>
    </message>
    <message>
        <source>System theme</source>
        <translation>系統主題</translation>
    </message>
    <message>
        <source>Take back</source>
        <translation>收回</translation>
    </message>
    <message>
        <source>Take back {rule}</source>
        <translation>收回 {rule}</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>任務</translation>
    </message>
    <message>
        <source>Tasks of the plan</source>
        <translation>計畫的任務</translation>
    </message>
    <message>
        <source>Tasks of the run</source>
        <translation>這次執行的任務</translation>
    </message>
    <message>
        <source>Teammate agent</source>
        <translation>隊友代理</translation>
    </message>
    <message>
        <source>Tell the agent about these lines</source>
        <translation>告訴代理你對這幾行的意見</translation>
    </message>
    <message>
        <source>Test connection</source>
        <translation>測試連線</translation>
    </message>
    <message>
        <source>Test model</source>
        <translation>測試模型</translation>
    </message>
    <message>
        <source>That is not an answer to what was asked.</source>
        <translation>這不是對該問題的回答。</translation>
    </message>
    <message>
        <source>That is not the account that you signed in with before. Choose Use another account.</source>
        <translation>這不是你之前登入的帳號。請選擇「使用其他帳號」。</translation>
    </message>
    <message>
        <source>That task&apos;s commit is not on this branch. Switch to the branch that has it.</source>
        <translation>該任務的提交不在這個分支上。請切換到含有該提交的分支。</translation>
    </message>
    <message>
        <source>The Chinese translations were made by a language model.</source>
        <translation>中文翻譯由語言模型產生。</translation>
    </message>
    <message>
        <source>The MCP server at {host} was removed. {remark}</source>
        <translation>位於 {host} 的 MCP 伺服器已移除。{remark}</translation>
    </message>
    <message>
        <source>The MCP server “{name}” is outside the braces of the list. Move it in.</source>
        <translation>MCP 伺服器「{name}」位於清單的大括號之外，請將它移入。</translation>
    </message>
    <message>
        <source>The SearXNG address must start with http:// or https://.</source>
        <translation>SearXNG 位址必須以 http:// 或 https:// 開頭。</translation>
    </message>
    <message>
        <source>The account has no quota for this model. Add billing, or choose another in {place}.</source>
        <translation>該帳號沒有這個模型的配額。請新增付款方式，或在 {place} 中選擇其他模型。</translation>
    </message>
    <message>
        <source>The account that you signed in with may not have access.</source>
        <translation>你登入的帳號可能沒有存取權。</translation>
    </message>
    <message>
        <source>The address must hold no password and no “?” or “#” part. A key is given separately.</source>
        <translation>位址不能包含密碼，也不能有「?」或「#」的部分。金鑰請另外填寫。</translation>
    </message>
    <message>
        <source>The address must start with http:// or https://, as in http://localhost:8080/v1.</source>
        <translation>位址必須以 http:// 或 https:// 開頭，例如 http://localhost:8080/v1。</translation>
    </message>
    <message>
        <source>The agent has that message already.</source>
        <translation>代理已經收到那則訊息了。</translation>
    </message>
    <message>
        <source>The agent is working or waits for you. Stop it, or answer, first.</source>
        <translation>代理正在工作或等你回應。請先停止或回答。</translation>
    </message>
    <message>
        <source>The agent is working. Stop it first.</source>
        <translation>代理正在工作。請先停止。</translation>
    </message>
    <message>
        <source>The agent is working. Stop it, or wait, before you carry out a plan.</source>
        <translation>代理正在工作。請先停止或等它結束，再執行計畫。</translation>
    </message>
    <message>
        <source>The agent keeps making the same calls, with the same results</source>
        <translation>代理不斷發出相同的呼叫，得到相同的結果</translation>
    </message>
    <message>
        <source>The agent may not read {path} unasked.</source>
        <translation>代理未經詢問不得讀取 {path}。</translation>
    </message>
    <message>
        <source>The agent wrote these in its own checkout, and no commit can hold them.</source>
        <translation>代理在專屬的工作副本中寫入了這些檔案，但它們無法納入任何提交。</translation>
    </message>
    <message>
        <source>The app cannot run some of this plan&apos;s checks, so they prove nothing.
{faults}</source>
        <translation>這個計畫有些檢查無法執行，因此它們無法證明任何事。
{faults}</translation>
    </message>
    <message>
        <source>The app closed during this turn</source>
        <translation>應用程式在這個回合中關閉了</translation>
    </message>
    <message>
        <source>The app met an unexpected error ({kind}: {error}). The details are in {log}.</source>
        <translation>應用程式發生非預期的錯誤（{kind}：{error}）。詳細資訊在 {log}。</translation>
    </message>
    <message>
        <source>The app sets the header {name} itself. Remove it from the model settings.</source>
        <translation>標頭 {name} 由本應用程式自行設定。請從模型設定中移除它。</translation>
    </message>
    <message>
        <source>The branch is locked. If no other git program is running, delete {lock}.</source>
        <translation>分支已鎖定。如果沒有其他 git 程式正在執行，請刪除 {lock}。</translation>
    </message>
    <message>
        <source>The branch kept moving while the commit was made.</source>
        <translation>建立提交期間，分支不斷變動。</translation>
    </message>
    <message>
        <source>The branch moved while the commit was made, so nothing was committed. Commit again.</source>
        <translation>建立提交時分支移動了，所以沒有提交任何內容。請再提交一次。</translation>
    </message>
    <message>
        <source>The branch {branch} is gone. Create it again.</source>
        <translation>分支 {branch} 已不存在。請重新建立。</translation>
    </message>
    <message>
        <source>The browser cannot come back to port {port}. Close what uses it, and sign in again.</source>
        <translation>瀏覽器無法回到連接埠 {port}。請關閉占用它的程式，然後重新登入。</translation>
    </message>
    <message>
        <source>The browser did not come back in time. Sign in again.</source>
        <translation>瀏覽器沒有及時返回。請重新登入。</translation>
    </message>
    <message>
        <source>The browser&apos;s answer was not for this sign-in, so it was not used. Sign in again.</source>
        <translation>瀏覽器的回覆不屬於這次登入，所以沒有採用。請重新登入。</translation>
    </message>
    <message>
        <source>The certificate of {server} is not trusted: {reason}.
Add its authority to the system&apos;s certificates, or name it in SSL_CERT_FILE.</source>
        <translation>{server} 的憑證不受信任：{reason}。
請將簽發機構加入系統憑證，或在 SSL_CERT_FILE 中指定。</translation>
    </message>
    <message>
        <source>The challenge confirmed no new fault.</source>
        <translation>挑戰沒有確認新的缺陷。</translation>
    </message>
    <message numerus="yes">
        <source>The challenge confirmed {n} fault.</source>
        <comment>The challenge confirmed {n} faults.</comment>
        <translation>
            <numerusform>挑戰確認了 {n} 個缺陷。</numerusform>
        </translation>
    </message>
    <message>
        <source>The challenge did not finish. {error}</source>
        <translation>挑戰沒有完成。{error}</translation>
    </message>
    <message>
        <source>The challenger ran no command.</source>
        <translation>挑戰者沒有執行任何指令。</translation>
    </message>
    <message>
        <source>The changes after the last task fail the plan&apos;s checks</source>
        <translation>最後一項任務之後的變更未通過計畫的檢查</translation>
    </message>
    <message>
        <source>The check does not pass on a throwaway copy of your folder.</source>
        <translation>這項檢查在你資料夾的用完即丟副本上沒有通過。</translation>
    </message>
    <message>
        <source>The check ran in the sandbox.</source>
        <translation>這項檢查是在沙箱中執行的。</translation>
    </message>
    <message>
        <source>The check runs outside the sandbox, where programs would see the new code.</source>
        <translation>這項檢查在沙箱之外執行，那裡的程式會看到新的程式碼。</translation>
    </message>
    <message>
        <source>The checks have what they asked for</source>
        <translation>檢查已得到它們要求的內容</translation>
    </message>
    <message numerus="yes">
        <source>The checks may need {n} thing from outside the sandbox</source>
        <comment>The checks may need {n} things from outside the sandbox</comment>
        <translation>
            <numerusform>檢查可能需要沙箱之外的 {n} 項內容</numerusform>
        </translation>
    </message>
    <message>
        <source>The client secret would go to {issuer}. If that is right, add it as &quot;issuer&quot; under &quot;oauth&quot;.</source>
        <translation>用戶端密碼將會傳給 {issuer}。如果沒錯，請在 &quot;oauth&quot; 下把它加為 &quot;issuer&quot;。</translation>
    </message>
    <message>
        <source>The command holds a NUL character, which no program can be given.</source>
        <translation>指令含有 NUL 字元，無法傳給任何程式。</translation>
    </message>
    <message>
        <source>The command is too long. Put it in a file and run that.</source>
        <translation>指令太長。請存成檔案後再執行。</translation>
    </message>
    <message>
        <source>The command was not run, since it needs a sandbox. {problem}</source>
        <translation>指令需要沙箱，因此沒有執行。{problem}</translation>
    </message>
    <message>
        <source>The commands that approval lets run</source>
        <translation>核准後允許執行的指令</translation>
    </message>
    <message>
        <source>The commit would add the value of a granted secret. Read it from the environment instead.</source>
        <translation>這次提交會加入已授權機密的值。請改從環境中讀取它。</translation>
    </message>
    <message>
        <source>The connection to the server failed: {reason}</source>
        <translation>連線到伺服器失敗：{reason}</translation>
    </message>
    <message>
        <source>The context window must be {least:,} tokens or more, such as 32768 or 128k, or empty.</source>
        <translation>上下文長度至少須為 {least:,} 個 token，例如 32768 或 128k，也可以留空。</translation>
    </message>
    <message>
        <source>The damaged journal is kept as {path}. All that could be read is back.</source>
        <translation>損毀的日誌已保留為 {path}。所有可讀取的內容都已救回。</translation>
    </message>
    <message>
        <source>The download from {hub} failed: {reason}.
Check the network and the proxy, then try again. What has arrived is kept.</source>
        <translation>從 {hub} 下載失敗：{reason}。
請檢查網路和 Proxy 後再試。已下載的部分會保留。</translation>
    </message>
    <message>
        <source>The download needs {needed:.1f} GB in {folder}, and {free:.1f} GB are free.
Free some space, or choose a smaller model.</source>
        <translation>下載需要 {folder} 中有 {needed:.1f} GB 的空間，目前只剩 {free:.1f} GB。
請釋出一些空間，或選擇較小的模型。</translation>
    </message>
    <message>
        <source>The engine that runs {name} has stopped, most likely for lack of memory.
Close other programs and try again, or choose a smaller model or context window in the model settings.</source>
        <translation>執行 {name} 的引擎已停止，很可能是因為記憶體不足。
請關閉其他程式後再試，或在模型設定中選擇較小的模型或較短的上下文長度。</translation>
    </message>
    <message>
        <source>The engine that runs {name} has stopped, with status {status}.
Try again, which starts it anew. If it keeps stopping, choose another model in the model settings.</source>
        <translation>執行 {name} 的引擎已停止，結束代碼為 {status}。
再試一次會重新啟動引擎。如果一再停止，請在模型設定中選擇其他模型。</translation>
    </message>
    <message>
        <source>The entry needs a &quot;command&quot; or a &quot;url&quot;.</source>
        <translation>這一項需要 &quot;command&quot; 或 &quot;url&quot;。</translation>
    </message>
    <message>
        <source>The file changed after it was shown, so nothing was approved. This is its new text.</source>
        <translation>檔案在顯示之後有變更，因此沒有核准任何內容。這是它的新內容。</translation>
    </message>
    <message>
        <source>The files are changed, but that is not committed. {problem}</source>
        <translation>檔案已變更，但尚未提交。{problem}</translation>
    </message>
    <message>
        <source>The folder {cwd} does not exist.</source>
        <translation>資料夾 {cwd} 不存在。</translation>
    </message>
    <message>
        <source>The folder {project} does not exist.</source>
        <translation>資料夾 {project} 不存在。</translation>
    </message>
    <message>
        <source>The front matter of {path} is not valid YAML.</source>
        <translation>{path} 的前置資料不是有效的 YAML。</translation>
    </message>
    <message>
        <source>The grant could not be saved: {error}</source>
        <translation>無法儲存授權：{error}</translation>
    </message>
    <message>
        <source>The grant could not be taken back: {error}</source>
        <translation>無法收回授權：{error}</translation>
    </message>
    <message>
        <source>The grant {rule} is not used. {why}</source>
        <translation>沒有使用授權 {rule}。{why}</translation>
    </message>
    <message>
        <source>The header {name} has no value.
Enter it in the model settings.</source>
        <translation>標頭 {name} 沒有值。
請在模型設定中輸入。</translation>
    </message>
    <message>
        <source>The header {name} holds a character that HTTP does not allow.</source>
        <translation>標頭 {name} 含有 HTTP 不允許的字元。</translation>
    </message>
    <message>
        <source>The header {name} holds a line break or a character that cannot be sent.</source>
        <translation>標頭 {name} 含有換行或無法傳送的字元。</translation>
    </message>
    <message>
        <source>The header {name} is there twice. Remove one.</source>
        <translation>標頭 {name} 出現了兩次。請移除一個。</translation>
    </message>
    <message>
        <source>The hooks change files each time that they run.</source>
        <translation>掛鉤每次執行都會變更檔案。</translation>
    </message>
    <message>
        <source>The image</source>
        <translation>圖片</translation>
    </message>
    <message>
        <source>The image {path} cannot be read: {reason}.
Attach it again.</source>
        <translation>無法讀取圖片 {path}：{reason}。
請重新附加。</translation>
    </message>
    <message>
        <source>The key holds a line break or a character that no key has. Copy it again.</source>
        <translation>金鑰含有換行或不該出現的字元。請重新複製。</translation>
    </message>
    <message>
        <source>The key is gone from this computer. It stays valid until you delete it at {page}.</source>
        <translation>金鑰已從這台電腦移除。在你到 {page} 刪除它之前，它仍然有效。</translation>
    </message>
    <message>
        <source>The key is sent to no other address. Put the server&apos;s real one in {place}.</source>
        <translation>金鑰不會傳送到其他位址。請在 {place} 中填入伺服器的實際位址。</translation>
    </message>
    <message>
        <source>The last turn failed.</source>
        <translation>上一回合失敗了。</translation>
    </message>
    <message>
        <source>The last turn has left no change.</source>
        <translation>上一回合沒有留下變更。</translation>
    </message>
    <message>
        <source>The last turn was cut short when the session closed.</source>
        <translation>上一回合因工作階段關閉而中斷。</translation>
    </message>
    <message>
        <source>The model is now the one in Settings</source>
        <translation>已改用設定中的模型</translation>
    </message>
    <message>
        <source>The model is now {name}</source>
        <translation>已改用模型 {name}</translation>
    </message>
    <message>
        <source>The model is now {name}, with {effort} effort</source>
        <translation>已改用模型 {name}，推理強度：{effort}</translation>
    </message>
    <message>
        <source>The model keeps sending empty replies.
Try again, or use another model.</source>
        <translation>模型不斷傳回空白的回覆。
請重試，或改用其他模型。</translation>
    </message>
    <message>
        <source>The model keeps writing its tool calls as text, so none of them ran.
Check that its server has tool calling switched on, or use another model.</source>
        <translation>模型不斷把工具呼叫寫成文字，所以一個也沒有執行。
請確認它的伺服器已開啟工具呼叫，或改用其他模型。</translation>
    </message>
    <message>
        <source>The model now has a summary of the messages above</source>
        <translation>模型現在看到的是以上訊息的摘要</translation>
    </message>
    <message>
        <source>The model of every session that has not chosen its own.</source>
        <translation>未另外選擇模型的工作階段都使用這個模型。</translation>
    </message>
    <message>
        <source>The model runs here, with no key and no account, and what you say to it stays here. It is slower and less able than a hosted one: without a Mac&apos;s graphics chip, a first answer may take minutes.</source>
        <translation>模型在這部電腦上執行，不需金鑰和帳號，對話內容也不會外傳。它比雲端模型慢，能力也較弱：若沒有 Mac 的繪圖晶片，第一次回答可能需要幾分鐘。</translation>
    </message>
    <message>
        <source>The model wrote a tool call that its provider could not read.</source>
        <translation>模型寫出了供應商無法讀取的工具呼叫。</translation>
    </message>
    <message>
        <source>The model wrote no summary, so the conversation is kept as it was.
Try again, or use another model.</source>
        <translation>模型沒有寫出摘要，所以對話保持原樣。
請重試，或改用其他模型。</translation>
    </message>
    <message>
        <source>The model&apos;s default</source>
        <translation>模型預設值</translation>
    </message>
    <message>
        <source>The model&apos;s replies keep reaching its output limit.
Ask for less at a time, or use another model.</source>
        <translation>模型的回覆不斷達到輸出上限。
請每次少要求一些，或改用其他模型。</translation>
    </message>
    <message>
        <source>The model&apos;s reply was empty.</source>
        <translation>模型的回覆是空的。</translation>
    </message>
    <message>
        <source>The most able, and quick for its size.</source>
        <translation>能力最強，以它的大小來說也很快。</translation>
    </message>
    <message>
        <source>The old code could not be put in place: {reason}</source>
        <translation>無法放回舊程式碼：{reason}</translation>
    </message>
    <message>
        <source>The plan had no steps, so nothing was checked or committed.</source>
        <translation>計畫沒有步驟，所以沒有檢查或提交任何內容。</translation>
    </message>
    <message>
        <source>The plan has changed since it was approved or started.</source>
        <translation>計畫在核准或開始之後有變更。</translation>
    </message>
    <message>
        <source>The plan has more than the limit of {limit:,} steps. Split it.</source>
        <translation>計畫的步驟超過上限 {limit:,} 個。請拆分。</translation>
    </message>
    <message>
        <source>The plan has no step {number}.</source>
        <translation>計畫中沒有步驟 {number}。</translation>
    </message>
    <message>
        <source>The plan has reached its spending cap</source>
        <translation>計畫已達到花費上限</translation>
    </message>
    <message>
        <source>The plan is larger than the limit of {limit:g} MB. Split it.</source>
        <translation>計畫超過大小上限 {limit:g} MB。請拆分。</translation>
    </message>
    <message>
        <source>The plan is open in your editor. Finish there first.</source>
        <translation>計畫已在你的編輯器中開啟。請先在那裡完成編輯。</translation>
    </message>
    <message>
        <source>The plan is open in your editor. Save and close it to go on.</source>
        <translation>計畫已在你的編輯器中開啟。儲存並關閉後即可繼續。</translation>
    </message>
    <message>
        <source>The plan names {files}. The run starts from your last commit, so it will not see those changes.</source>
        <translation>計畫提到了 {files}。這次執行會從你最後一次提交開始，因此看不到那些變更。</translation>
    </message>
    <message>
        <source>The plan no longer has that task.</source>
        <translation>計畫中已經沒有該任務。</translation>
    </message>
    <message>
        <source>The plan&apos;s lists are nested beyond the limit of {limit} levels.</source>
        <translation>計畫的清單巢狀層數超過上限 {limit} 層。</translation>
    </message>
    <message>
        <source>The project cannot be copied. {reason}.</source>
        <translation>無法複製專案。{reason}。</translation>
    </message>
    <message>
        <source>The project folder {project} is gone. Put it back, or point to where it is now.</source>
        <translation>專案資料夾 {project} 已不存在。請將它放回原處，或指定它現在的位置。</translation>
    </message>
    <message>
        <source>The project&apos;s settings</source>
        <translation>專案的設定</translation>
    </message>
    <message>
        <source>The provider could not finish the reply.</source>
        <translation>供應商無法完成回覆。</translation>
    </message>
    <message>
        <source>The provider refuses {tool} of the MCP server {server}. Disable that server in the settings.</source>
        <translation>供應商拒絕 MCP 伺服器 {server} 的 {tool}。請在設定中停用該伺服器。</translation>
    </message>
    <message>
        <source>The provider stopped this reply.</source>
        <translation>供應商中止了這則回覆。</translation>
    </message>
    <message>
        <source>The pull request for {branch} is open: {url}</source>
        <translation>{branch} 的拉取請求已建立：{url}</translation>
    </message>
    <message>
        <source>The pull request&apos;s text is on the clipboard. Paste it into the page.</source>
        <translation>拉取請求的文字已在剪貼簿中。請把它貼到頁面上。</translation>
    </message>
    <message>
        <source>The reply broke off before its end.</source>
        <translation>回覆在結束前中斷了。</translation>
    </message>
    <message>
        <source>The rest is too long to show ({count:,} more lines).</source>
        <translation>其餘部分太長，無法顯示（還有 {count:,} 行）。</translation>
    </message>
    <message>
        <source>The run</source>
        <translation>這次執行</translation>
    </message>
    <message>
        <source>The run changed no file.</source>
        <translation>這次執行沒有變更任何檔案。</translation>
    </message>
    <message>
        <source>The run commits its own work as each task is finished. Resume it.</source>
        <translation>這次執行會在每項任務完成時自行提交成果。請繼續執行。</translation>
    </message>
    <message>
        <source>The run has changed nothing here.</source>
        <translation>這次執行在這裡沒有任何變更。</translation>
    </message>
    <message>
        <source>The run has no checkout to work in</source>
        <translation>這次執行沒有可用的工作副本</translation>
    </message>
    <message>
        <source>The run has no such fault to fix.</source>
        <translation>這次執行沒有這個要修正的缺陷。</translation>
    </message>
    <message>
        <source>The run is being challenged already.</source>
        <translation>這次執行已經在接受挑戰。</translation>
    </message>
    <message>
        <source>The run leaves out your uncommitted changes in {files}.</source>
        <translation>這次執行不會納入你在 {files} 中未提交的變更。</translation>
    </message>
    <message>
        <source>The run works in your folder, and nothing shows who made these changes. The rest stay as they are.</source>
        <translation>這次執行在你的資料夾中進行，無法判斷這些變更是誰做的。其餘的會維持原狀。</translation>
    </message>
    <message>
        <source>The run&apos;s checkout in {folder} has been deleted or damaged.</source>
        <translation>這次執行位於 {folder} 的工作副本已被刪除或損毀。</translation>
    </message>
    <message>
        <source>The run&apos;s checkout needs the sandbox. {problem}</source>
        <translation>這次執行的工作副本需要沙箱。{problem}</translation>
    </message>
    <message>
        <source>The run&apos;s work cannot be brought into your folder, and stays in its checkout.</source>
        <translation>這次執行的成果無法帶入你的資料夾，會留在它的工作副本中。</translation>
    </message>
    <message>
        <source>The run&apos;s work is on {wanted}, and {current} does not have it. Switch to that branch, or merge it.</source>
        <translation>這次執行的成果在 {wanted} 上，而 {current} 沒有。請切換到該分支，或合併它。</translation>
    </message>
    <message>
        <source>The sandbox cannot share {path}.</source>
        <translation>沙箱無法共用 {path}。</translation>
    </message>
    <message>
        <source>The sandbox could not be prepared: {error}</source>
        <translation>無法準備沙箱：{error}</translation>
    </message>
    <message>
        <source>The sandbox did not start: {reason}</source>
        <translation>沙箱沒有啟動：{reason}</translation>
    </message>
    <message>
        <source>The sandbox may be the cause. Tick what commands should be allowed to do:</source>
        <translation>原因可能出在沙箱。請勾選要允許指令做的事：</translation>
    </message>
    <message>
        <source>The second opinion failed. {error}</source>
        <translation>第二意見失敗了。{error}</translation>
    </message>
    <message>
        <source>The second opinion found no faults.</source>
        <translation>第二意見沒有發現問題。</translation>
    </message>
    <message>
        <source>The server answered with HTTP status {status}.</source>
        <translation>伺服器回覆了 HTTP 狀態 {status}。</translation>
    </message>
    <message>
        <source>The server answered {answer}.</source>
        <translation>伺服器的回應是 {answer}。</translation>
    </message>
    <message>
        <source>The server asks you to sign in.</source>
        <translation>伺服器要求你登入。</translation>
    </message>
    <message>
        <source>The server closed the connection.</source>
        <translation>伺服器關閉了連線。</translation>
    </message>
    <message>
        <source>The server did not answer within {seconds:g} s.</source>
        <translation>伺服器沒有在 {seconds:g} 秒內回應。</translation>
    </message>
    <message>
        <source>The server does not say whether this tool only reads, and no sandbox holds it while planning.</source>
        <translation>伺服器沒有說明這個工具是否唯讀，而規劃期間沒有沙箱能限制它。</translation>
    </message>
    <message>
        <source>The server lists no model. Download or load one there, then list again.</source>
        <translation>伺服器沒有列出任何模型。請先在伺服器上下載或載入模型，再重新列出。</translation>
    </message>
    <message numerus="yes">
        <source>The server lists one model.</source>
        <comment>{n} models. Type to search them.</comment>
        <translation>
            <numerusform>伺服器列出了 {n} 個模型，輸入文字即可搜尋。</numerusform>
        </translation>
    </message>
    <message>
        <source>The server needs more access than you gave it. Sign in again to allow that.</source>
        <translation>伺服器需要的存取權比你給的多。請重新登入以允許。</translation>
    </message>
    <message>
        <source>The server reported an error.</source>
        <translation>伺服器回報了錯誤。</translation>
    </message>
    <message>
        <source>The server runs outside the sandbox, so a command can change its data for real.</source>
        <translation>該伺服器在沙箱之外執行，所以指令可以真正改動它的資料。</translation>
    </message>
    <message>
        <source>The server&apos;s list of tools did not end after {limit} pages.</source>
        <translation>伺服器的工具清單超過 {limit} 頁仍未結束。</translation>
    </message>
    <message>
        <source>The session has changed its folder or worktree since then, so it cannot go back there.</source>
        <translation>工作階段在那之後已更換資料夾或工作樹，因此無法回到那裡。</translation>
    </message>
    <message>
        <source>The sign-in failed: {said}. Sign in again.</source>
        <translation>登入失敗：{said}。請重新登入。</translation>
    </message>
    <message>
        <source>The sign-in server cannot be used just now: {said}. Sign in again later.</source>
        <translation>登入伺服器目前無法使用：{said}。請稍後再登入。</translation>
    </message>
    <message>
        <source>The sign-in was declined in the browser. Sign in again to allow it.</source>
        <translation>登入在瀏覽器中被拒絕了。請重新登入並允許。</translation>
    </message>
    <message>
        <source>The snapshots of this work are gone: they were pruned as too old, or are damaged.</source>
        <translation>這些工作的快照已不存在：可能因太舊而被清除，或已損毀。</translation>
    </message>
    <message>
        <source>The spending cap must be an amount such as 5 or 2.50, or empty for no cap.</source>
        <translation>費用上限必須是金額，例如 5 或 2.50；留空表示沒有上限。</translation>
    </message>
    <message>
        <source>The system&apos;s network settings cannot be used: {error}
Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE.</source>
        <translation>無法使用系統的網路設定：{error}
請檢查 HTTPS_PROXY、ALL_PROXY 和 SSL_CERT_FILE。</translation>
    </message>
    <message>
        <source>The throwaway copy could not be prepared. {reason}</source>
        <translation>無法準備用完即丟的副本。{reason}</translation>
    </message>
    <message>
        <source>The ticked files go back. Untick any that you want to keep. You can undo this.</source>
        <translation>勾選的檔案會還原。想保持現狀的檔案請取消勾選。這項操作可以復原。</translation>
    </message>
    <message>
        <source>The todos in the front matter cannot be read ({cause}). Correct its YAML.</source>
        <translation>無法讀取前置資料中的 todos（{cause}）。請修正其 YAML。</translation>
    </message>
    <message>
        <source>The token in the entry&apos;s &quot;headers&quot; may have expired. Renew it, or remove it and sign in.</source>
        <translation>該項目 &quot;headers&quot; 中的權杖可能已過期。請更新它，或移除後登入。</translation>
    </message>
    <message>
        <source>The tools are {tools} and mcp__SERVER__TOOL.</source>
        <translation>可用的工具有 {tools} 和 mcp__SERVER__TOOL。</translation>
    </message>
    <message>
        <source>The turn failed</source>
        <translation>這個回合失敗了</translation>
    </message>
    <message>
        <source>The unfinished work is now in your folder, uncommitted: {files}.</source>
        <translation>未完成的工作現在已在你的資料夾中，尚未提交：{files}。</translation>
    </message>
    <message>
        <source>The unfinished work is set aside as {ref}. `git cherry-pick -n {ref}` brings it back.</source>
        <translation>未完成的工作已擱置為 {ref}。執行 `git cherry-pick -n {ref}` 即可取回。</translation>
    </message>
    <message>
        <source>The variable {name} is not set. Set it, or give a default as ${{{name}:-value}}.</source>
        <translation>變數 {name} 沒有設定。請設定它，或以 ${{{name}:-value}} 提供預設值。</translation>
    </message>
    <message>
        <source>The whole plan</source>
        <translation>整個計畫</translation>
    </message>
    <message>
        <source>The work is on the branch {branch}, and your folder does not have it yet.</source>
        <translation>這些工作在分支 {branch} 上，你的資料夾中還沒有。</translation>
    </message>
    <message>
        <source>There are several remotes: {names}. Choose one with `git config remote.pushDefault NAME`.</source>
        <translation>有多個遠端：{names}。請用 `git config remote.pushDefault NAME` 選擇一個。</translation>
    </message>
    <message>
        <source>There are too many untracked files at {path} for a snapshot (the limit is {limit:,}).</source>
        <translation>{path} 中未追蹤的檔案太多，無法納入快照（上限為 {limit:,} 個）。</translation>
    </message>
    <message>
        <source>There are two MCP servers named “{name}”. Remove or rename one.</source>
        <translation>有兩個名為「{name}」的 MCP 伺服器，請移除或重新命名其中一個。</translation>
    </message>
    <message>
        <source>There is already a branch {name}. Choose another name.</source>
        <translation>已經有分支 {name}。請選擇其他名稱。</translation>
    </message>
    <message>
        <source>There is no agent “{name}”.
Add it under “agents” in settings.json, or choose another model.</source>
        <translation>沒有名為「{name}」的代理。
請把它加到 settings.json 的「agents」下，或選擇其他模型。</translation>
    </message>
    <message>
        <source>There is no command {word}.</source>
        <translation>沒有 {word} 這個指令。</translation>
    </message>
    <message>
        <source>There is no key for {title}.
Enter one in the model settings, or set {variable}.</source>
        <translation>沒有 {title} 的金鑰。
請在模型設定中輸入，或設定 {variable}。</translation>
    </message>
    <message>
        <source>There is no revert to undo.</source>
        <translation>沒有可以復原的還原。</translation>
    </message>
    <message>
        <source>There is no room for a copy of the project in {folder}. Free some space there, or lower plan.copy_limit.</source>
        <translation>{folder} 的空間不足以存放專案的副本。請在那裡釋出一些空間，或調低 plan.copy_limit。</translation>
    </message>
    <message>
        <source>There is no session {session}.</source>
        <translation>沒有 {session} 這個工作階段。</translation>
    </message>
    <message>
        <source>There is no such file.</source>
        <translation>找不到這個檔案。</translation>
    </message>
    <message>
        <source>There is no such setting</source>
        <translation>沒有這項設定</translation>
    </message>
    <message>
        <source>There is nothing to commit: to git, or after the hooks, those files are as committed.</source>
        <translation>沒有可提交的內容：在 git 看來，或經過掛鉤之後，那些檔案與已提交的相同。</translation>
    </message>
    <message>
        <source>There is nothing to compact yet.</source>
        <translation>還沒有可以壓縮的內容。</translation>
    </message>
    <message>
        <source>There is nothing to go back to there.</source>
        <translation>那裡沒有可以回溯的內容。</translation>
    </message>
    <message>
        <source>There is nothing to resume.</source>
        <translation>沒有可以繼續的工作。</translation>
    </message>
    <message>
        <source>These hooks are not supported, and do not run: {hooks}.</source>
        <translation>不支援這些掛鉤，它們不會執行：{hooks}。</translation>
    </message>
    <message>
        <source>They become one more task, checked as the others were.</source>
        <translation>它們會成為另一項任務，和其他任務一樣接受檢查。</translation>
    </message>
    <message>
        <source>They can start programs and widen what the agent may do. Trust them only if you understand what they say.</source>
        <translation>這些設定可以啟動程式，並擴大代理的權限。請在了解其內容後再信任。</translation>
    </message>
    <message>
        <source>Thinking…</source>
        <translation>思考中…</translation>
    </message>
    <message>
        <source>This Ollama does not say how much it keeps of a request, and drops the rest without a word.
Update Ollama, or enter its context length as the context window in the model settings.</source>
        <translation>這個 Ollama 不會說明它保留請求的多少內容，其餘部分會被默默捨棄。
請更新 Ollama，或在模型設定中填入它的上下文長度。</translation>
    </message>
    <message>
        <source>This account&apos;s ChatGPT plan cannot be used in other apps. Use another account, or a key.</source>
        <translation>這個帳號的 ChatGPT 方案無法在其他應用程式中使用。請改用其他帳號或金鑰。</translation>
    </message>
    <message>
        <source>This binary file was added.</source>
        <translation>這個二進位檔案是新增的。</translation>
    </message>
    <message>
        <source>This binary file was changed.</source>
        <translation>這個二進位檔案已變更。</translation>
    </message>
    <message>
        <source>This binary file was deleted.</source>
        <translation>這個二進位檔案已刪除。</translation>
    </message>
    <message>
        <source>This branch</source>
        <translation>這個分支</translation>
    </message>
    <message>
        <source>This branch has no change of its own.</source>
        <translation>這個分支沒有自己的變更。</translation>
    </message>
    <message>
        <source>This command would run outside the sandbox, with all your rights.</source>
        <translation>這個指令會在沙箱之外，以你的全部權限執行。</translation>
    </message>
    <message>
        <source>This computer</source>
        <translation>這部電腦</translation>
    </message>
    <message>
        <source>This deletes the branch {branch}. Its work is kept under refs/discarded/.</source>
        <translation>這會刪除分支 {branch}。其中的工作會保留在 refs/discarded/ 之下。</translation>
    </message>
    <message>
        <source>This file was added. Over {limit:g} MB is too large to show.</source>
        <translation>這個檔案是新增的。超過 {limit:g} MB，太大而無法顯示。</translation>
    </message>
    <message>
        <source>This file was changed. Over {limit:g} MB is too large to show.</source>
        <translation>這個檔案已變更。超過 {limit:g} MB，太大而無法顯示。</translation>
    </message>
    <message>
        <source>This file was deleted. Over {limit:g} MB is too large to show.</source>
        <translation>這個檔案已刪除。超過 {limit:g} MB，太大而無法顯示。</translation>
    </message>
    <message>
        <source>This is an earlier revision. Changes shows what has changed since.</source>
        <translation>這是較早的版本。「變更」會顯示之後的改動。</translation>
    </message>
    <message>
        <source>This is the first contact with {host}.</source>
        <translation>這是第一次連線到 {host}。</translation>
    </message>
    <message>
        <source>This line is markdown&apos;s fence, and no part of the JSON. Remove it</source>
        <translation>這一行是 markdown 的程式碼區塊標記，不屬於 JSON。請移除它</translation>
    </message>
    <message>
        <source>This mode asks before each MCP call.</source>
        <translation>這個模式在每次 MCP 呼叫前都會詢問。</translation>
    </message>
    <message>
        <source>This mode asks before each command.</source>
        <translation>這個模式在每個指令執行前都會詢問。</translation>
    </message>
    <message>
        <source>This model takes no images, so it gets your messages without them</source>
        <translation>這個模型不支援圖片，因此它收到的訊息不含圖片</translation>
    </message>
    <message>
        <source>This model&apos;s chat template leaves out tools, so it could not read or change anything.
{fix}</source>
        <translation>這個模型的對話範本不含工具，因此它無法讀取或變更任何東西。
{fix}</translation>
    </message>
    <message>
        <source>This plan has no steps, so the agent works in your folder, and nothing is checked or committed.</source>
        <translation>這份計畫沒有步驟，所以代理在你的資料夾中工作，不會檢查或提交任何內容。</translation>
    </message>
    <message>
        <source>This processor lacks instructions that the engine needs.
Use Ollama or a hosted model.</source>
        <translation>這個處理器缺少引擎所需的指令集。
請使用 Ollama 或雲端模型。</translation>
    </message>
    <message>
        <source>This project has no plans yet. Start one with /plan.</source>
        <translation>這個專案還沒有計畫。用 /plan 開始一個。</translation>
    </message>
    <message>
        <source>This project&apos;s own settings are left out until you trust them</source>
        <translation>在你信任之前，不會套用這個專案本身的設定</translation>
    </message>
    <message>
        <source>This reply was cut off</source>
        <translation>這則回覆被截斷了</translation>
    </message>
    <message>
        <source>This repository has no remote. Add one with `git remote add origin URL`.</source>
        <translation>這個儲存庫沒有遠端。請用 `git remote add origin URL` 新增一個。</translation>
    </message>
    <message>
        <source>This request alone is over the account&apos;s limit, so waiting will not help. Send /compact, raise the limit, or choose another model in {place}.</source>
        <translation>單是這個請求就超過了帳號的限額，等待也沒有用。請傳送 /compact、提高限額，或在 {place} 中選擇其他模型。</translation>
    </message>
    <message>
        <source>This run is already over.</source>
        <translation>這次執行已經結束。</translation>
    </message>
    <message>
        <source>This server needs a key in {place}.</source>
        <translation>這個伺服器需要金鑰，請在 {place} 中填入。</translation>
    </message>
    <message>
        <source>This session</source>
        <translation>這個工作階段</translation>
    </message>
    <message>
        <source>This session cannot be opened</source>
        <translation>無法開啟這個工作階段</translation>
    </message>
    <message>
        <source>This session has an unfinished run. Finish or end it first, or start another session.</source>
        <translation>這個工作階段有未完成的執行。請先完成或結束它，或另開工作階段。</translation>
    </message>
    <message>
        <source>This session has left no change.</source>
        <translation>這個工作階段沒有留下變更。</translation>
    </message>
    <message>
        <source>This session has not carried out a plan.</source>
        <translation>這個工作階段還沒有執行過計畫。</translation>
    </message>
    <message>
        <source>This session is not on a branch of its own.</source>
        <translation>這個工作階段不在專屬的分支上。</translation>
    </message>
    <message>
        <source>This session is not open.</source>
        <translation>這個工作階段沒有開啟。</translation>
    </message>
    <message>
        <source>This session is on its own branch, {branch}. Merge or keep that first.</source>
        <translation>這個工作階段在自己的分支 {branch} 上。請先合併或保留該分支。</translation>
    </message>
    <message>
        <source>This session is open in another window or terminal. Close it there first.</source>
        <translation>這個工作階段已在另一個視窗或終端機中開啟。請先在那裡關閉。</translation>
    </message>
    <message>
        <source>This session uses {name} at {server}, which is no longer set up.
Choose another model for the session, or set that server up again in the model settings.</source>
        <translation>這個工作階段使用 {server} 的 {name}，但該伺服器已不在設定中。
請為工作階段選擇其他模型，或在模型設定中重新設定該伺服器。</translation>
    </message>
    <message>
        <source>This system cannot show the old code at the project&apos;s path.</source>
        <translation>這個系統無法在專案的路徑上呈現舊程式碼。</translation>
    </message>
    <message>
        <source>This system has no sandbox. On Windows, run the app in WSL 2 to get one.</source>
        <translation>這個系統沒有沙箱。在 Windows 上，於 WSL 2 中執行本應用程式即可使用沙箱。</translation>
    </message>
    <message>
        <source>This task proves nothing: all its checks pass before any work.</source>
        <translation>這個任務無法證明任何事：它的檢查在開始工作之前就全部通過。</translation>
    </message>
    <message>
        <source>This work goes on {wanted}, but your folder is now on {current}. Switch back first.</source>
        <translation>這些工作要併入 {wanted}，但你的資料夾目前在 {current} 上。請先切換回去。</translation>
    </message>
    <message>
        <source>Three times in the same way, {reason}:</source>
        <translation>連續三次出現相同情況，{reason}：</translation>
    </message>
    <message>
        <source>Tick a box to grant it to this project and try the checks again. Settings can take it back.</source>
        <translation>勾選方塊即可授權給這個專案，並重新試跑檢查。你可以在設定中收回。</translation>
    </message>
    <message>
        <source>Timed out</source>
        <translation>逾時</translation>
    </message>
    <message>
        <source>To send it as a message, put a word before it.</source>
        <translation>若要當作訊息傳送，請在前面加一個詞。</translation>
    </message>
    <message>
        <source>To use the tools of {names}, sign in under Settings → MCP.</source>
        <translation>若要使用 {names} 的工具，請到「設定 → MCP」登入。</translation>
    </message>
    <message>
        <source>Tokens in</source>
        <translation>輸入 token</translation>
    </message>
    <message>
        <source>Tokens out</source>
        <translation>輸出 token</translation>
    </message>
    <message>
        <source>Too large to copy, so empty when the run starts: {files}.</source>
        <translation>太大而無法複製，因此執行開始時是空的：{files}。</translation>
    </message>
    <message>
        <source>Too large to copy, so read-only in the run: {files}.</source>
        <translation>太大而無法複製，因此執行期間為唯讀：{files}。</translation>
    </message>
    <message>
        <source>Tools that are switched off.</source>
        <translation>已關閉的工具。</translation>
    </message>
    <message>
        <source>Trust these settings</source>
        <translation>信任這些設定</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>再試一次</translation>
    </message>
    <message>
        <source>Try again in a while.</source>
        <translation>請稍後再試。</translation>
    </message>
    <message>
        <source>Try the checks</source>
        <translation>試跑檢查</translation>
    </message>
    <message>
        <source>Trying again</source>
        <translation>正在重試</translation>
    </message>
    <message>
        <source>Trying again in {clock}, at {when}</source>
        <translation>將在 {clock} 後，於 {when} 重試</translation>
    </message>
    <message>
        <source>Trying again in {seconds} s</source>
        <translation>將在 {seconds} 秒後重試</translation>
    </message>
    <message>
        <source>Trying the fix</source>
        <translation>正在試跑修正</translation>
    </message>
    <message>
        <source>Type a command or a session&apos;s name</source>
        <translation>輸入指令或工作階段名稱</translation>
    </message>
    <message>
        <source>US dollars for one run, which pauses when its estimated cost gets there. A model whose price is not known counts as free.</source>
        <translation>每次執行的美元上限，預估費用達到時即暫停。價格不明的模型視為免費。</translation>
    </message>
    <message>
        <source>Unarchive</source>
        <translation>取消封存</translation>
    </message>
    <message>
        <source>Uncommitted</source>
        <translation>未提交</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>復原</translation>
    </message>
    <message>
        <source>Undo re&amp;wind</source>
        <translation>復原回溯(&amp;W)</translation>
    </message>
    <message>
        <source>Undo revert</source>
        <translation>復原還原</translation>
    </message>
    <message>
        <source>Undo rewind</source>
        <translation>復原回溯</translation>
    </message>
    <message>
        <source>Undo task</source>
        <translation>復原任務</translation>
    </message>
    <message>
        <source>Undo the revert in {path}</source>
        <translation>復原 {path} 中的還原</translation>
    </message>
    <message>
        <source>Undo {title}</source>
        <translation>復原 {title}</translation>
    </message>
    <message>
        <source>Undo “{title}”?</source>
        <translation>要復原「{title}」嗎？</translation>
    </message>
    <message>
        <source>Undone</source>
        <translation>已復原</translation>
    </message>
    <message>
        <source>Undone in the files, but not committed</source>
        <translation>已在檔案中復原，但尚未提交</translation>
    </message>
    <message>
        <source>Unified</source>
        <translation>合併檢視</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>不明</translation>
    </message>
    <message>
        <source>Unless the run works in your folder, a check that uses it counts as unverified.</source>
        <translation>除非在你的資料夾中執行，否則用到它的檢查都算未驗證。</translation>
    </message>
    <message>
        <source>Unnamed tool</source>
        <translation>未命名的工具</translation>
    </message>
    <message>
        <source>Unsaved changes</source>
        <translation>有未儲存的變更</translation>
    </message>
    <message>
        <source>Unverified</source>
        <translation>未驗證</translation>
    </message>
    <message>
        <source>Unverified: no test ran</source>
        <translation>未驗證：沒有執行測試</translation>
    </message>
    <message>
        <source>Unverified: passes on the old code too</source>
        <translation>未驗證：在舊程式碼上也會通過</translation>
    </message>
    <message>
        <source>Up and Down move between cards, code blocks and links. Enter opens or copies. Shift+Enter shows more.</source>
        <translation>上下方向鍵可在卡片、程式碼區塊和連結之間移動。Enter 可開啟或複製。Shift+Enter 顯示更多。</translation>
    </message>
    <message>
        <source>Usage limit reached. Manage usage at {page}, and then go on.</source>
        <translation>已達用量上限。請到 {page} 管理用量，然後繼續。</translation>
    </message>
    <message>
        <source>Use another account</source>
        <translation>使用其他帳號</translation>
    </message>
    <message>
        <source>Use this model</source>
        <translation>使用這個模型</translation>
    </message>
    <message>
        <source>Use your ChatGPT Plus or Pro plan, with no API key.</source>
        <translation>使用你的 ChatGPT Plus 或 Pro 方案，不需要 API 金鑰。</translation>
    </message>
    <message>
        <source>Use “{typed}”</source>
        <translation>使用「{typed}」</translation>
    </message>
    <message>
        <source>Using ChatGPT plan</source>
        <translation>正在使用 ChatGPT 方案</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Verified</source>
        <translation>已驗證</translation>
    </message>
    <message>
        <source>Version {number}</source>
        <translation>版本 {number}</translation>
    </message>
    <message>
        <source>View</source>
        <translation>檢視</translation>
    </message>
    <message>
        <source>Waiting for an answer…</source>
        <translation>正在等待回應…</translation>
    </message>
    <message>
        <source>Waiting for the agent&apos;s next step</source>
        <translation>等待代理的下一步</translation>
    </message>
    <message>
        <source>Waiting for you</source>
        <translation>等你回應</translation>
    </message>
    <message>
        <source>Waiting for you in the browser…</source>
        <translation>正在等你於瀏覽器中操作…</translation>
    </message>
    <message>
        <source>Waiting for “{title}”, which is running in this working tree.</source>
        <translation>正在等待「{title}」，它正在這個工作目錄中執行。</translation>
    </message>
    <message>
        <source>Waiting messages</source>
        <translation>等待中的訊息</translation>
    </message>
    <message>
        <source>Waiting until the agent goes on</source>
        <translation>等到代理繼續為止</translation>
    </message>
    <message>
        <source>Waits for your approval in {folder}.</source>
        <translation>{folder}：等待你核准。</translation>
    </message>
    <message>
        <source>Web</source>
        <translation>網路</translation>
    </message>
    <message>
        <source>Welcome to CTOR Desktop</source>
        <translation>歡迎使用 CTOR Desktop</translation>
    </message>
    <message>
        <source>What shall we do in {folder}?</source>
        <translation>要在 {folder} 做些什麼？</translation>
    </message>
    <message>
        <source>What should change here?</source>
        <translation>這裡需要怎麼修改？</translation>
    </message>
    <message>
        <source>What should change?</source>
        <translation>需要修改什麼？</translation>
    </message>
    <message>
        <source>What the agent may do without asking.</source>
        <translation>代理不必詢問就能做的事。</translation>
    </message>
    <message>
        <source>What the checks need</source>
        <translation>檢查需要的內容</translation>
    </message>
    <message>
        <source>What this project&apos;s commands get from outside the sandbox.</source>
        <translation>這個專案的指令能從沙箱之外取得的內容。</translation>
    </message>
    <message>
        <source>What to grant</source>
        <translation>授權的對象</translation>
    </message>
    <message>
        <source>When the run finishes, a fresh agent looks for faults in its work.</source>
        <translation>執行完成時，由全新的代理在成果中尋找缺陷。</translation>
    </message>
    <message>
        <source>Where a run works</source>
        <translation>執行的位置</translation>
    </message>
    <message>
        <source>Where commits go</source>
        <translation>提交的去向</translation>
    </message>
    <message>
        <source>Where plans are saved</source>
        <translation>計畫的儲存位置</translation>
    </message>
    <message>
        <source>Where the agent&apos;s searches go.</source>
        <translation>代理使用的搜尋服務。</translation>
    </message>
    <message>
        <source>Which files belong in the task&apos;s commit?</source>
        <translation>哪些檔案要納入這項任務的提交？</translation>
    </message>
    <message>
        <source>Which ignored files should come into your folder?</source>
        <translation>哪些被忽略的檔案要帶回你的資料夾？</translation>
    </message>
    <message>
        <source>Why not? (optional)</source>
        <translation>原因（選填）</translation>
    </message>
    <message>
        <source>Work in my folder</source>
        <translation>在我的資料夾中執行</translation>
    </message>
    <message>
        <source>Working</source>
        <translation>工作中</translation>
    </message>
    <message>
        <source>Working on the branch {branch}</source>
        <translation>正在分支 {branch} 上工作</translation>
    </message>
    <message>
        <source>Working on {branch}, in a checkout of its own</source>
        <translation>正在專屬的工作副本中處理 {branch}</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>工作中…</translation>
    </message>
    <message>
        <source>Write</source>
        <translation>寫入</translation>
    </message>
    <message>
        <source>Write a command after the !, as in !git status.</source>
        <translation>請在 ! 後面寫上指令，例如 !git status。</translation>
    </message>
    <message>
        <source>Write in a folder</source>
        <translation>寫入資料夾</translation>
    </message>
    <message>
        <source>Write in the folder {subject}</source>
        <translation>寫入資料夾 {subject}</translation>
    </message>
    <message>
        <source>Written by the agent, but ignored by git and in no commit</source>
        <translation>由代理寫入，但被 git 忽略，未納入任何提交</translation>
    </message>
    <message>
        <source>You allowed more spending</source>
        <translation>你允許了更多花費</translation>
    </message>
    <message>
        <source>You approved, with feedback</source>
        <translation>你已核准，並附上意見</translation>
    </message>
    <message>
        <source>You are not signed in to ChatGPT.
Continue with ChatGPT in the model settings.</source>
        <translation>你尚未登入 ChatGPT。
請在模型設定中使用 ChatGPT 繼續。</translation>
    </message>
    <message>
        <source>You are signed out, but OpenAI did not confirm it. Disconnect the app in ChatGPT&apos;s settings.</source>
        <translation>你已登出，但 OpenAI 沒有確認。請在 ChatGPT 的設定中中斷與本應用程式的連結。</translation>
    </message>
    <message>
        <source>You are signed out, but the server did not confirm it. Disconnect the app in your account there.</source>
        <translation>你已登出，但伺服器沒有確認。請在該服務的帳號中，中斷與本應用程式的連結。</translation>
    </message>
    <message>
        <source>You asked for changes</source>
        <translation>你要求修改</translation>
    </message>
    <message>
        <source>You can close this page. CTOR Desktop shows whether the sign-in worked.</source>
        <translation>你可以關閉這個頁面。CTOR Desktop 會顯示登入是否成功。</translation>
    </message>
    <message>
        <source>You cannot sign in to this server: {said}. Check the entry&apos;s &quot;url&quot; and &quot;oauth&quot;, or put a key in its &quot;headers&quot;.</source>
        <translation>無法登入這個伺服器：{said}。請檢查該項目的 &quot;url&quot; 和 &quot;oauth&quot;，或在 &quot;headers&quot; 中放入金鑰。</translation>
    </message>
    <message>
        <source>You chose to change the plan</source>
        <translation>你選擇了修改計畫</translation>
    </message>
    <message>
        <source>You chose to commit without hooks</source>
        <translation>你選擇了略過掛鉤並提交</translation>
    </message>
    <message>
        <source>You chose to commit your changes first</source>
        <translation>你選擇了先提交你的變更</translation>
    </message>
    <message>
        <source>You chose to end the run</source>
        <translation>你選擇了結束執行</translation>
    </message>
    <message>
        <source>You chose to have the run work in your folder</source>
        <translation>你選擇了在你的資料夾中執行</translation>
    </message>
    <message>
        <source>You chose to keep the run&apos;s own checkout</source>
        <translation>你選擇了仍使用專屬的工作副本</translation>
    </message>
    <message>
        <source>You chose to land it on the current branch</source>
        <translation>你選擇了併入目前的分支</translation>
    </message>
    <message>
        <source>You chose to leave your changes out</source>
        <translation>你選擇了不納入你的變更</translation>
    </message>
    <message>
        <source>You chose to let the agent resolve it</source>
        <translation>你選擇了交給代理解決</translation>
    </message>
    <message>
        <source>You chose to run the check outside the sandbox</source>
        <translation>你選擇在沙箱外執行檢查</translation>
    </message>
    <message>
        <source>You chose to skip the step</source>
        <translation>你選擇了略過這個步驟</translation>
    </message>
    <message>
        <source>You chose to stop</source>
        <translation>你選擇了停止</translation>
    </message>
    <message>
        <source>You chose to try again</source>
        <translation>你選擇了再試一次</translation>
    </message>
    <message>
        <source>You denied it</source>
        <translation>你已拒絕</translation>
    </message>
    <message>
        <source>You did not let the app use your ChatGPT plan. Continue again, and allow it.</source>
        <translation>你沒有讓本應用程式使用你的 ChatGPT 方案。請再繼續一次並允許。</translation>
    </message>
    <message>
        <source>You do not have the packages that the run installed. To install them</source>
        <translation>你沒有這次執行所安裝的套件。安裝方式</translation>
    </message>
    <message>
        <source>You edited the plan</source>
        <translation>你編輯了計畫</translation>
    </message>
    <message>
        <source>You granted what the commands lacked</source>
        <translation>你授權了指令所缺的項目</translation>
    </message>
    <message>
        <source>You have changed it too, and this would replace your version</source>
        <translation>你也變更過這個檔案，這會取代你的版本</translation>
    </message>
    <message>
        <source>You have uncommitted changes in files that the plan names</source>
        <translation>計畫提到的檔案中有你未提交的變更</translation>
    </message>
    <message>
        <source>You marked the step done</source>
        <translation>你將這個步驟標記為完成</translation>
    </message>
    <message>
        <source>You ran</source>
        <translation>你執行了</translation>
    </message>
    <message>
        <source>You rewound the session to here</source>
        <translation>你將工作階段回溯到這裡</translation>
    </message>
    <message>
        <source>You took the rewind back</source>
        <translation>你取消了回溯</translation>
    </message>
    <message>
        <source>You&apos;re using your ChatGPT plan. Eligible usage in this app counts towards it, and you can manage that in your ChatGPT settings.</source>
        <translation>你正在使用你的 ChatGPT 方案。本應用程式中符合條件的用量會計入該方案，你可以在 ChatGPT 設定中管理。</translation>
    </message>
    <message>
        <source>Your ChatGPT sign-in has expired or was revoked.
Continue with ChatGPT in the model settings.</source>
        <translation>你的 ChatGPT 登入已過期或已撤銷。
請在模型設定中使用 ChatGPT 繼續。</translation>
    </message>
    <message>
        <source>Your Stop hook has kept the turn going {count} times, so it ends here.</source>
        <translation>你的 Stop 掛鉤已讓這個回合繼續了 {count} 次，所以到此結束。</translation>
    </message>
    <message>
        <source>Your Stop hook has the agent go on: {reason}</source>
        <translation>你的 Stop 掛鉤讓代理繼續：{reason}</translation>
    </message>
    <message>
        <source>Your answer</source>
        <translation>你的回答</translation>
    </message>
    <message>
        <source>Your changes in {files} could not be committed.</source>
        <translation>無法提交你在 {files} 中的變更。</translation>
    </message>
    <message>
        <source>Your edit replaced this change, made to the file meanwhile:
{lost}</source>
        <translation>你的編輯取代了這段期間對檔案所做的下列變更：
{lost}</translation>
    </message>
    <message>
        <source>Your editor&apos;s command, {editor}, cannot be read: {error}.</source>
        <translation>無法解析你的編輯器指令 {editor}：{error}。</translation>
    </message>
    <message>
        <source>Your editor, {program}, was not found. Check $VISUAL and $EDITOR.</source>
        <translation>找不到你的編輯器 {program}。請檢查 $VISUAL 和 $EDITOR。</translation>
    </message>
    <message>
        <source>Your folder is now on the new branch {branch}.</source>
        <translation>你的資料夾現在位於新分支 {branch}。</translation>
    </message>
    <message>
        <source>Your hook asks first: {reason}</source>
        <translation>你的掛鉤要求先詢問：{reason}</translation>
    </message>
    <message>
        <source>Your hook refused the message, so the model did not get it</source>
        <translation>你的掛鉤拒絕了這則訊息，所以模型沒有收到</translation>
    </message>
    <message>
        <source>Your own uncommitted changes in it would be committed too</source>
        <translation>你自己在其中未提交的變更也會一併提交</translation>
    </message>
    <message>
        <source>Your rule {rule} asks first.</source>
        <translation>你的規則 {rule} 要求先詢問。</translation>
    </message>
    <message>
        <source>Your sign-in cannot be used: {said}. Sign out, and in again.</source>
        <translation>你的登入無法使用：{said}。請登出後重新登入。</translation>
    </message>
    <message>
        <source>Your sign-in has expired or was revoked. Sign in again.</source>
        <translation>你的登入已過期或被撤銷。請重新登入。</translation>
    </message>
    <message>
        <source>Your sign-in is kept, but cannot be renewed just now: {said}.</source>
        <translation>你的登入資料仍然保留，但目前無法更新：{said}。</translation>
    </message>
    <message>
        <source>Your uncommitted changes overlap it in {files}. Commit, stash or undo them, then resume.</source>
        <translation>你未提交的變更與它在 {files} 中有重疊。請先提交、暫存（stash）或復原這些變更，然後繼續。</translation>
    </message>
    <message>
        <source>Your {event} hook failed, and blocks nothing: {command}</source>
        <translation>你的 {event} 掛鉤失敗了，不會阻擋任何事：{command}</translation>
    </message>
    <message>
        <source>Your {event} hook has ended the turn: {reason}</source>
        <translation>你的 {event} 掛鉤結束了這個回合：{reason}</translation>
    </message>
    <message>
        <source>Your {event} hook says: {text}</source>
        <translation>你的 {event} 掛鉤表示：{text}</translation>
    </message>
    <message>
        <source>Zoom &amp;in</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;out</source>
        <translation>縮小(&amp;O)</translation>
    </message>
    <message>
        <source>`gh` is not installed, or not signed in to {host}.</source>
        <translation>`gh` 沒有安裝，或尚未登入 {host}。</translation>
    </message>
    <message>
        <source>`{command}` passed, but counts as unverified. {why}</source>
        <translation>`{command}` 通過了，但算作未驗證。{why}</translation>
    </message>
    <message>
        <source>a file</source>
        <translation>某個檔案</translation>
    </message>
    <message>
        <source>a hook refused the commit</source>
        <translation>掛鉤拒絕了提交</translation>
    </message>
    <message>
        <source>a link</source>
        <translation>連結</translation>
    </message>
    <message>
        <source>a todo has no `content`</source>
        <translation>有一個 todo 沒有 `content`</translation>
    </message>
    <message>
        <source>against {branch}</source>
        <translation>與 {branch} 比較</translation>
    </message>
    <message>
        <source>an ordinary file</source>
        <translation>一般檔案</translation>
    </message>
    <message>
        <source>and</source>
        <translation>和</translation>
    </message>
    <message>
        <source>auto-accept edits</source>
        <translation>自動接受編輯</translation>
    </message>
    <message>
        <source>auto-run in a sandbox</source>
        <translation>在沙箱中自動執行</translation>
    </message>
    <message>
        <source>bubblewrap (copy)</source>
        <translation>bubblewrap（副本）</translation>
    </message>
    <message>
        <source>bubblewrap (overlay)</source>
        <translation>bubblewrap（疊加層）</translation>
    </message>
    <message>
        <source>detached HEAD</source>
        <translation>分離的 HEAD</translation>
    </message>
    <message>
        <source>downloaded</source>
        <translation>已下載</translation>
    </message>
    <message>
        <source>each todo needs a status of its own, not an alias</source>
        <translation>每個 todo 都需要自己的 status，不能使用別名</translation>
    </message>
    <message>
        <source>executable</source>
        <translation>可執行檔</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失敗</translation>
    </message>
    <message>
        <source>failed before this run too</source>
        <translation>在這次執行之前也失敗</translation>
    </message>
    <message>
        <source>gh could not open the pull request: {reason}</source>
        <translation>gh 無法建立拉取請求：{reason}</translation>
    </message>
    <message>
        <source>git check-ignore failed: {reason}</source>
        <translation>git check-ignore 失敗：{reason}</translation>
    </message>
    <message>
        <source>git {command} failed: {reason}</source>
        <translation>git {command} 失敗：{reason}</translation>
    </message>
    <message>
        <source>it did not finish in time.</source>
        <translation>沒有在時限內完成。</translation>
    </message>
    <message>
        <source>it is damaged</source>
        <translation>檔案已損毀</translation>
    </message>
    <message>
        <source>it stopped answering</source>
        <translation>對方停止回應</translation>
    </message>
    <message>
        <source>its tests changed after step {number} saw them fail ({files}), and they now pass on the old code</source>
        <translation>它的測試在步驟 {number} 確認失敗之後被改動了（{files}），現在在舊程式碼上也會通過</translation>
    </message>
    <message>
        <source>line {line}: {problem}</source>
        <translation>第 {line} 行：{problem}</translation>
    </message>
    <message>
        <source>macOS&apos;s sandbox-exec does not work here. {error}</source>
        <translation>macOS 的 sandbox-exec 在這裡無法運作。{error}</translation>
    </message>
    <message>
        <source>makes changes</source>
        <translation>會進行變更</translation>
    </message>
    <message>
        <source>manually approve edits</source>
        <translation>手動核准編輯</translation>
    </message>
    <message>
        <source>new commits on the branch conflict with the task</source>
        <translation>分支上的新提交與這項任務有衝突</translation>
    </message>
    <message>
        <source>no code came back</source>
        <translation>沒有傳回授權碼</translation>
    </message>
    <message>
        <source>no counts</source>
        <translation>沒有計數</translation>
    </message>
    <message>
        <source>no faults found</source>
        <translation>沒有發現問題</translation>
    </message>
    <message>
        <source>no objections</source>
        <translation>沒有異議</translation>
    </message>
    <message>
        <source>no remote</source>
        <translation>沒有遠端</translation>
    </message>
    <message>
        <source>no tests</source>
        <translation>沒有測試</translation>
    </message>
    <message>
        <source>nothing to push</source>
        <translation>沒有可推送的內容</translation>
    </message>
    <message>
        <source>now</source>
        <translation>剛剛</translation>
    </message>
    <message>
        <source>passed before this run</source>
        <translation>在這次執行之前通過</translation>
    </message>
    <message>
        <source>read-only</source>
        <translation>唯讀</translation>
    </message>
    <message>
        <source>recommended</source>
        <translation>建議</translation>
    </message>
    <message>
        <source>return to bypass</source>
        <translation>恢復略過權限</translation>
    </message>
    <message>
        <source>seatbelt (read-only)</source>
        <translation>seatbelt（唯讀）</translation>
    </message>
    <message>
        <source>something other than the file came back</source>
        <translation>收到的不是該檔案</translation>
    </message>
    <message>
        <source>step {number}&apos;s check passed earlier, but now {objection}</source>
        <translation>步驟 {number} 的檢查之前通過了，但現在{objection}</translation>
    </message>
    <message>
        <source>the check could not run, which is not the failure that the step expects</source>
        <translation>檢查無法執行，這不是該步驟預期的失敗</translation>
    </message>
    <message>
        <source>the check failed with exit status {status}</source>
        <translation>檢查失敗，結束代碼為 {status}</translation>
    </message>
    <message>
        <source>the check failed, but without “{expected}” in its output</source>
        <translation>檢查失敗了，但輸出中沒有「{expected}」</translation>
    </message>
    <message>
        <source>the check passed, but it must fail at this step</source>
        <translation>檢查通過了，但在這個步驟它必須失敗</translation>
    </message>
    <message>
        <source>the check ran out of time</source>
        <translation>檢查逾時</translation>
    </message>
    <message>
        <source>the check was not run</source>
        <translation>檢查沒有執行</translation>
    </message>
    <message>
        <source>the commit&apos;s message</source>
        <translation>提交的訊息</translation>
    </message>
    <message>
        <source>the file ended early</source>
        <translation>檔案提前結束</translation>
    </message>
    <message>
        <source>the model settings</source>
        <translation>「模型設定」</translation>
    </message>
    <message>
        <source>the rule {text} does not parse. Write tool or tool(pattern), as in shell(npm test*).</source>
        <translation>無法解析規則 {text}。請寫成 tool 或 tool(pattern)，例如 shell(npm test*)。</translation>
    </message>
    <message>
        <source>the rule {text} has a pattern, but {tool} takes none. Write {tool}.</source>
        <translation>規則 {text} 帶有比對模式，但 {tool} 不接受比對模式。請寫成 {tool}。</translation>
    </message>
    <message>
        <source>the rule {text} must name one thing, with no wildcard, as in {example}.</source>
        <translation>規則 {text} 必須指明單一對象，不能有萬用字元，例如 {example}。</translation>
    </message>
    <message>
        <source>the rule {text} names no known tool. {hint}</source>
        <translation>規則 {text} 指定的不是已知的工具。{hint}</translation>
    </message>
    <message>
        <source>the rule {text} needs a host with no scheme, port or path, as in {tool}(example.com).</source>
        <translation>規則 {text} 需要不含通訊協定、連接埠和路徑的主機名稱，例如 {tool}(example.com)。</translation>
    </message>
    <message>
        <source>the same model</source>
        <translation>相同模型</translation>
    </message>
    <message>
        <source>the work cannot be committed</source>
        <translation>這些工作無法提交</translation>
    </message>
    <message>
        <source>there is no event {event}. Write {meant}</source>
        <translation>沒有 {event} 這個事件。請寫成 {meant}</translation>
    </message>
    <message>
        <source>this is not a regular expression: {error}</source>
        <translation>這不是正規表示式：{error}</translation>
    </message>
    <message>
        <source>tokens go only to an https address, or to this computer</source>
        <translation>權杖只會傳給 https 位址或這台電腦</translation>
    </message>
    <message>
        <source>trying checks, {done} of {total}</source>
        <translation>正在試跑檢查，{done} / {total}</translation>
    </message>
    <message>
        <source>under 1 s</source>
        <translation>不到 1 秒</translation>
    </message>
    <message>
        <source>unmarked</source>
        <translation>未標示</translation>
    </message>
    <message>
        <source>waiting for you</source>
        <translation>等你處理</translation>
    </message>
    <message>
        <source>when step {number}&apos;s command ran on the files of the commit, {objection}</source>
        <translation>對這次提交的檔案執行步驟 {number} 的指令時，{objection}</translation>
    </message>
    <message>
        <source>working</source>
        <translation>處理中</translation>
    </message>
    <message>
        <source>{agent} (experimental)</source>
        <translation>{agent}（實驗性）</translation>
    </message>
    <message>
        <source>{agent} ended unexpectedly.</source>
        <translation>{agent} 意外結束了。</translation>
    </message>
    <message>
        <source>{agent} has stopped answering, so it was ended.
Try again.</source>
        <translation>{agent} 不再回應，所以已被終止。
請重試。</translation>
    </message>
    <message>
        <source>{agent} is installed.</source>
        <translation>已安裝 {agent}。</translation>
    </message>
    <message>
        <source>{agent} is not signed in.
Run `{login}` in a terminal, and try again.</source>
        <translation>{agent} 尚未登入。
請在終端機中執行 `{login}`，然後重試。</translation>
    </message>
    <message>
        <source>{agent} is too old: it must take MCP servers over ACP and a system prompt, and resume sessions.</source>
        <translation>{agent} 太舊了：它必須能透過 ACP 接受 MCP 伺服器和系統提示詞，並能繼續工作階段。</translation>
    </message>
    <message>
        <source>{agent} needs {program}, which was not found.</source>
        <translation>{agent} 需要 {program}，但找不到它。</translation>
    </message>
    <message>
        <source>{agent} says: {words}</source>
        <translation>{agent} 表示：{words}</translation>
    </message>
    <message>
        <source>{agent} sent an answer that the app cannot read.</source>
        <translation>{agent} 傳回了本應用程式無法讀取的回覆。</translation>
    </message>
    <message>
        <source>{agent} stopped before the end of its work ({reason}).
Try again.</source>
        <translation>{agent} 在完成工作前就停止了（{reason}）。
請重試。</translation>
    </message>
    <message>
        <source>{agent} turned to a tool of its own, “{tool}”, so the turn was stopped. It could not see or change your project.
Try again. If it recurs, this version does not keep its tools off.</source>
        <translation>{agent} 改用了它自己的工具「{tool}」，所以這個回合已停止。它無法看到或變更你的專案。
請重試。如果再次發生，表示這個版本沒有保持關閉自己的工具。</translation>
    </message>
    <message>
        <source>{arrived} of {size}</source>
        <translation>{arrived} / {size}</translation>
    </message>
    <message>
        <source>{branch} has no commit that {base} lacks. Commit something first.</source>
        <translation>{branch} 沒有 {base} 所缺少的提交。請先提交一些內容。</translation>
    </message>
    <message>
        <source>{branch} has no commit yet. Commit something first.</source>
        <translation>{branch} 還沒有提交。請先提交一些內容。</translation>
    </message>
    <message>
        <source>{branch} is checked out in another folder. Switch away from it there.</source>
        <translation>另一個資料夾正在使用分支 {branch}。請在那裡切換到其他分支。</translation>
    </message>
    <message>
        <source>{command} failed as expected</source>
        <translation>{command} 如預期失敗</translation>
    </message>
    <message>
        <source>{command} passed</source>
        <translation>{command} 通過</translation>
    </message>
    <message>
        <source>{command} takes nothing after it.</source>
        <translation>{command} 後面不能加內容。</translation>
    </message>
    <message>
        <source>{commit} (unverified)</source>
        <translation>{commit}（未驗證）</translation>
    </message>
    <message>
        <source>{count:,} broken</source>
        <translation>{count:,} 項不再通過</translation>
    </message>
    <message>
        <source>{count:,} failed</source>
        <translation>{count:,} 個失敗</translation>
    </message>
    <message>
        <source>{count:,} more are not listed</source>
        <translation>另有 {count:,} 項未列出</translation>
    </message>
    <message>
        <source>{count:,} not named in the plan</source>
        <translation>{count:,} 個在計畫中未提及</translation>
    </message>
    <message>
        <source>{count:,} passed</source>
        <translation>{count:,} 個通過</translation>
    </message>
    <message>
        <source>{count:,} skipped</source>
        <translation>{count:,} 個已略過</translation>
    </message>
    <message>
        <source>{count:,} still passing</source>
        <translation>{count:,} 項仍然通過</translation>
    </message>
    <message>
        <source>{count:,} to look at</source>
        <translation>{count:,} 項待查看</translation>
    </message>
    <message>
        <source>{count:,} unverified</source>
        <translation>{count:,} 個未驗證</translation>
    </message>
    <message>
        <source>{count:,} verified</source>
        <translation>{count:,} 個已驗證</translation>
    </message>
    <message>
        <source>{countdown}: {reason}</source>
        <translation>{countdown}：{reason}</translation>
    </message>
    <message>
        <source>{count} bytes in the middle are not kept</source>
        <translation>中間的 {count} 個位元組未保留</translation>
    </message>
    <message>
        <source>{count} not tried</source>
        <translation>{count} 項未試跑</translation>
    </message>
    <message>
        <source>{done} of {total} steps</source>
        <translation>{done} / {total} 個步驟</translation>
    </message>
    <message>
        <source>{done} of {total} steps done, {verified} of them verified.</source>
        <translation>{total} 個步驟中已完成 {done} 個，其中 {verified} 個已驗證。</translation>
    </message>
    <message>
        <source>{editor} needs a terminal, and none was found. Name one in $TERMINAL.</source>
        <translation>{editor} 需要終端機，但找不到。請在 $TERMINAL 中指定。</translation>
    </message>
    <message>
        <source>{error}
Sign out in the model settings, and in again.</source>
        <translation>{error}
請在模型設定中登出，然後重新登入。</translation>
    </message>
    <message>
        <source>{files} and the plan</source>
        <translation>{files}和計畫</translation>
    </message>
    <message>
        <source>{files} is a repository of its own, so a commit cannot hold the changes in it.</source>
        <translation>{files} 本身是獨立的儲存庫，因此其中的變更無法納入提交。</translation>
    </message>
    <message>
        <source>{files} is a repository of its own, so a commit cannot hold the changes in it. Undo those changes, or remove its .git if its files belong to this project.</source>
        <translation>{files} 本身是獨立的儲存庫，因此其中的變更無法納入提交。請復原那些變更；如果其中的檔案屬於這個專案，也可以移除它的 .git。</translation>
    </message>
    <message>
        <source>{file} cannot be read: {reason}.
Choose or download a model in the model settings.</source>
        <translation>無法讀取 {file}：{reason}。
請在模型設定中選擇或下載模型。</translation>
    </message>
    <message numerus="yes">
        <source>{first} is set without {missing}. Set it too, or unset {given}.</source>
        <comment>{first} is set without {missing}. Set them too, or unset {given}.</comment>
        <translation>
            <numerusform>已設定 {first}，但沒有設定 {missing}。請一併設定，或取消設定 {given}。</numerusform>
        </translation>
    </message>
    <message>
        <source>{folder} cannot be written: {reason}.
{fix} What has arrived is kept.</source>
        <translation>無法寫入 {folder}：{reason}。
{fix}已下載的部分會保留。</translation>
    </message>
    <message>
        <source>{folder} has uncommitted files, so it is still there.</source>
        <translation>{folder} 中有未提交的檔案，因此仍保留著。</translation>
    </message>
    <message>
        <source>{host} gave no checksum for the file, so it was not downloaded.
Check that no proxy or sign-in page is in the way, or choose a file on disk.</source>
        <translation>{host} 沒有提供檔案的檢查碼，因此沒有下載。
請確認沒有被 Proxy 或登入頁面攔截，或選擇磁碟上的檔案。</translation>
    </message>
    <message>
        <source>{host} is on this computer or a private network.</source>
        <translation>{host} 位於這部電腦或私人網路上。</translation>
    </message>
    <message>
        <source>{hub} answered {status} {reason} for {name}.
{fix}</source>
        <translation>{hub} 對 {name} 的回應是 {status} {reason}。
{fix}</translation>
    </message>
    <message>
        <source>{issuer} does not let an app register itself. Register one there, and add &quot;oauth&quot;: {{&quot;clientId&quot;: &quot;…&quot;, &quot;callbackPort&quot;: 8123}} to the entry. Its redirect address is then http://localhost:8123/callback.</source>
        <translation>{issuer} 不允許應用程式自行註冊。請在那裡註冊一個，並在該項目加上 &quot;oauth&quot;: {{&quot;clientId&quot;: &quot;…&quot;, &quot;callbackPort&quot;: 8123}}。它的重新導向位址就是 http://localhost:8123/callback。</translation>
    </message>
    <message>
        <source>{kind} agent</source>
        <translation>{kind} 代理</translation>
    </message>
    <message>
        <source>{level} reasoning effort</source>
        <translation>推理強度：{level}</translation>
    </message>
    <message>
        <source>{minutes} min {seconds} s</source>
        <translation>{minutes} 分 {seconds} 秒</translation>
    </message>
    <message numerus="yes">
        <source>{n:,} check cannot run</source>
        <comment>{n:,} checks cannot run</comment>
        <translation>
            <numerusform>{n:,} 項檢查無法執行</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} check fails now, as expected</source>
        <comment>{n:,} checks fail now, as expected</comment>
        <translation>
            <numerusform>{n:,} 項檢查目前如預期地失敗</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} comment will go with an approval or a request for changes</source>
        <comment>{n:,} comments will go with an approval or a request for changes</comment>
        <translation>
            <numerusform>{n:,} 則註解會隨核准或修改要求一起傳送</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} commit to push</source>
        <comment>{n:,} commits to push</comment>
        <translation>
            <numerusform>{n:,} 個提交待推送</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} fault</source>
        <comment>{n:,} faults</comment>
        <translation>
            <numerusform>{n:,} 個問題</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} file</source>
        <comment>{n:,} files</comment>
        <translation>
            <numerusform>{n:,} 個檔案</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} line removed here</source>
        <comment>{n:,} lines removed here</comment>
        <translation>
            <numerusform>這裡刪除了 {n:,} 行</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} more character</source>
        <comment>{n:,} more characters</comment>
        <translation>
            <numerusform>還有 {n:,} 個字元</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} more line</source>
        <comment>{n:,} more lines</comment>
        <translation>
            <numerusform>還有 {n:,} 行</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} point from the second opinion. Only those that you keep are sent.</source>
        <comment>{n:,} points from the second opinion. Only those that you keep are sent.</comment>
        <translation>
            <numerusform>第二意見提出了 {n:,} 點。只有你保留的才會傳送。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} point, shown beside the plan</source>
        <comment>{n:,} points, shown beside the plan</comment>
        <translation>
            <numerusform>{n:,} 點意見，顯示在計畫旁</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} read</source>
        <comment>{n:,} reads</comment>
        <translation>
            <numerusform>{n:,} 次讀取</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} search</source>
        <comment>{n:,} searches</comment>
        <translation>
            <numerusform>{n:,} 次搜尋</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} step</source>
        <comment>{n:,} steps</comment>
        <translation>
            <numerusform>{n:,} 個步驟</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} task proves nothing</source>
        <comment>{n:,} tasks prove nothing</comment>
        <translation>
            <numerusform>{n:,} 個任務無從證明</numerusform>
        </translation>
    </message>
    <message>
        <source>{names} and {more} more</source>
        <translation>{names} 和另外 {more} 個</translation>
    </message>
    <message>
        <source>{name} answered.</source>
        <translation>{name} 已回應。</translation>
    </message>
    <message>
        <source>{name} arrived damaged: its checksum is wrong, so it was deleted.
Download it again.</source>
        <translation>{name} 下載後已損毀：檢查碼不符，因此已刪除。
請重新下載。</translation>
    </message>
    <message>
        <source>{name} could not be loaded: {reason}.
Delete the file and download it again, or choose another model in the model settings.</source>
        <translation>無法載入 {name}：{reason}。
請刪除檔案後重新下載，或在模型設定中選擇其他模型。</translation>
    </message>
    <message>
        <source>{name} is a later part of a model.
Choose the part that is numbered 00001.</source>
        <translation>{name} 是模型的後續分卷。
請選擇編號為 00001 的分卷。</translation>
    </message>
    <message>
        <source>{name} is damaged, or is not a PNG, JPEG, GIF, WebP or BMP image.
Save it as a PNG.</source>
        <translation>{name} 已損毀，或不是 PNG、JPEG、GIF、WebP 或 BMP 圖片。
請另存為 PNG。</translation>
    </message>
    <message>
        <source>{name} is larger than the limit of {limit:g} MB for an image. Crop or shrink it.</source>
        <translation>{name} 超過圖片的大小上限 {limit:g} MB。請裁切或縮小。</translation>
    </message>
    <message>
        <source>{name} is no encoding that can be used. Try one such as utf-8, cp1252 or gbk.</source>
        <translation>{name} 不是可用的編碼。請試試 utf-8、cp1252 或 gbk 等。</translation>
    </message>
    <message>
        <source>{name} is not a GGUF file.
Choose a model&apos;s .gguf file, or download one.</source>
        <translation>{name} 不是 GGUF 檔案。
請選擇模型的 .gguf 檔案，或下載一個。</translation>
    </message>
    <message>
        <source>{name} is one of this app&apos;s own keys.</source>
        <translation>{name} 是本應用程式自己的金鑰之一。</translation>
    </message>
    <message>
        <source>{name} is saved as your model.</source>
        <translation>已將 {name} 設為你的模型。</translation>
    </message>
    <message>
        <source>{name} is too large: an image may have {size} MB and {pixels} megapixels.
Crop it, or scale it down.</source>
        <translation>{name} 太大：圖片的上限是 {size} MB、{pixels} 百萬像素。
請裁切或縮小。</translation>
    </message>
    <message>
        <source>{name} mode. {meaning}</source>
        <translation>{name}模式。{meaning}</translation>
    </message>
    <message>
        <source>{name} needs at least {needed:.1f} GB of memory, and this computer has {memory:.1f} GB.
Choose a smaller model, or a hosted one.</source>
        <translation>{name} 至少需要 {needed:.1f} GB 記憶體，而這部電腦只有 {memory:.1f} GB。
請選擇較小的模型或雲端模型。</translation>
    </message>
    <message>
        <source>{name}, not named in the plan</source>
        <translation>{name}，計畫中未提及</translation>
    </message>
    <message>
        <source>{number:,} of {total:,}{more}</source>
        <translation>{number:,} / {total:,}{more}</translation>
    </message>
    <message numerus="yes">
        <source>{n} already passes</source>
        <comment>{n} already pass</comment>
        <translation>
            <numerusform>{n} 項已經通過</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n} command</source>
        <comment>{n} commands</comment>
        <translation>
            <numerusform>{n} 個指令</numerusform>
        </translation>
    </message>
    <message>
        <source>{n} ended</source>
        <translation>{n} 個已結束</translation>
    </message>
    <message numerus="yes">
        <source>{n} fault to fix</source>
        <comment>{n} faults to fix</comment>
        <translation>
            <numerusform>{n} 個缺陷待修正</numerusform>
        </translation>
    </message>
    <message>
        <source>{n} more</source>
        <translation>還有 {n} 個</translation>
    </message>
    <message>
        <source>{n} running</source>
        <translation>{n} 個執行中</translation>
    </message>
    <message numerus="yes">
        <source>{n} tool</source>
        <comment>{n} tools</comment>
        <translation>
            <numerusform>{n} 個工具</numerusform>
        </translation>
    </message>
    <message>
        <source>{n}d</source>
        <translation>{n} 天</translation>
    </message>
    <message>
        <source>{n}h</source>
        <translation>{n} 小時</translation>
    </message>
    <message>
        <source>{n}m</source>
        <translation>{n} 分鐘</translation>
    </message>
    <message>
        <source>{n}mo</source>
        <translation>{n} 個月</translation>
    </message>
    <message>
        <source>{n}w</source>
        <translation>{n} 週</translation>
    </message>
    <message>
        <source>{n}y</source>
        <translation>{n} 年</translation>
    </message>
    <message>
        <source>{path} cannot be opened: {error}.</source>
        <translation>無法開啟 {path}：{error}。</translation>
    </message>
    <message>
        <source>{path} cannot be read: {error}.</source>
        <translation>無法讀取 {path}：{error}。</translation>
    </message>
    <message>
        <source>{path} cannot be read: {reason}.</source>
        <translation>無法讀取 {path}：{reason}。</translation>
    </message>
    <message>
        <source>{path} cannot be saved as {encoding} without changing other bytes. Use UTF-8.</source>
        <translation>{path} 無法以 {encoding} 儲存而不動到其他位元組。請改用 UTF-8。</translation>
    </message>
    <message>
        <source>{path} cannot be written: {error}.</source>
        <translation>無法寫入 {path}：{error}。</translation>
    </message>
    <message>
        <source>{path} cannot be written: {reason}.</source>
        <translation>無法寫入 {path}：{reason}。</translation>
    </message>
    <message>
        <source>{path} could not be opened. {problem}</source>
        <translation>無法開啟 {path}。{problem}</translation>
    </message>
    <message>
        <source>{path} does not exist.</source>
        <translation>{path} 不存在。</translation>
    </message>
    <message>
        <source>{path} has changed since it was shown, so nothing was done. Look at it again.</source>
        <translation>{path} 在顯示之後有了變更，所以沒有做任何事。請再看一次。</translation>
    </message>
    <message>
        <source>{path} holds settings that can start programs or widen rights.</source>
        <translation>{path} 含有能啟動程式或擴大權限的設定。</translation>
    </message>
    <message>
        <source>{path} is a folder.</source>
        <translation>{path} 是資料夾。</translation>
    </message>
    <message>
        <source>{path} is gone, so its run waits until it is back.</source>
        <translation>{path} 已不存在，因此執行會等到它恢復後再繼續。</translation>
    </message>
    <message>
        <source>{path} is larger than the limit of {limit:g} MB.</source>
        <translation>{path} 超過大小上限 {limit:g} MB。</translation>
    </message>
    <message>
        <source>{path} is more than {limit} imports deep.</source>
        <translation>{path} 的匯入層數超過 {limit} 層。</translation>
    </message>
    <message>
        <source>{path} is not a text file.</source>
        <translation>{path} 不是文字檔案。</translation>
    </message>
    <message>
        <source>{path} is not an ordinary file.</source>
        <translation>{path} 不是一般檔案。</translation>
    </message>
    <message>
        <source>{path} is not saved as {encoding}: line {line} is not valid.</source>
        <translation>{path} 不是以 {encoding} 儲存的：第 {line} 行無效。</translation>
    </message>
    <message>
        <source>{path} is outside the project.</source>
        <translation>{path} 在專案之外。</translation>
    </message>
    <message>
        <source>{path} is over {limit:g} MB, so use git to revert it.</source>
        <translation>{path} 超過 {limit:g} MB，請用 git 還原它。</translation>
    </message>
    <message>
        <source>{path} is part of a credential store.</source>
        <translation>{path} 屬於存放登入憑據的位置。</translation>
    </message>
    <message>
        <source>{path} is part of git&apos;s own data, which can run programs.</source>
        <translation>{path} 屬於 git 自己的資料，可以用來執行程式。</translation>
    </message>
    <message>
        <source>{path} is part of this app&apos;s own settings and data.</source>
        <translation>{path} 屬於本應用程式自己的設定和資料。</translation>
    </message>
    <message>
        <source>{path} is read-only.</source>
        <translation>{path} 是唯讀的。</translation>
    </message>
    <message>
        <source>{path} is saved as {encoding}, which has no {character}.</source>
        <translation>{path} 的編碼是 {encoding}，其中沒有 {character} 這個字元。</translation>
    </message>
    <message>
        <source>{path} is to be created, but it already exists.</source>
        <translation>計畫要建立 {path}，但它已經存在。</translation>
    </message>
    <message>
        <source>{path} is to be deleted, but it does not exist.</source>
        <translation>計畫要刪除 {path}，但它不存在。</translation>
    </message>
    <message>
        <source>{path} is to be modified, but it does not exist.</source>
        <translation>計畫要修改 {path}，但它不存在。</translation>
    </message>
    <message>
        <source>{path} is to be moved, but it does not exist.</source>
        <translation>計畫要移動 {path}，但它不存在。</translation>
    </message>
    <message>
        <source>{path} is unreadable or too large for a snapshot (the limit is {file_limit:g} MB for a file, and {limit:g} MB of new content at once).</source>
        <translation>{path} 無法讀取或太大，無法納入快照（單一檔案上限為 {file_limit:g} MB，一次新增的內容上限為 {limit:g} MB）。</translation>
    </message>
    <message>
        <source>{path} leads to {real}, which the agent may not read unasked.</source>
        <translation>{path} 指向 {real}，代理未經詢問不得讀取。</translation>
    </message>
    <message>
        <source>{path} may hold credentials.</source>
        <translation>{path} 可能含有登入憑據。</translation>
    </message>
    <message>
        <source>{path} must hold a JSON object.</source>
        <translation>{path} 的內容必須是 JSON 物件。</translation>
    </message>
    <message>
        <source>{path} must start with front matter that has a `description:` between `---` lines.</source>
        <translation>{path} 必須以前置資料開頭，並在兩行 `---` 之間寫上 `description:`。</translation>
    </message>
    <message>
        <source>{path} was reverted in a checkout that the session has left since.</source>
        <translation>{path} 是在這個工作階段已經離開的工作副本中還原的。</translation>
    </message>
    <message>
        <source>{path} was written by a newer CTOR Desktop. Upgrade the app.</source>
        <translation>{path} 是由較新版的 CTOR Desktop 寫入的。請升級應用程式。</translation>
    </message>
    <message>
        <source>{path} would change, and this mode asks before each edit.</source>
        <translation>{path} 將被變更，而這個模式在每次編輯前都會詢問。</translation>
    </message>
    <message>
        <source>{path} would take the file that imports it past the limit of {limit:g} KB.</source>
        <translation>{path} 會使匯入它的檔案超過 {limit:g} KB 的上限。</translation>
    </message>
    <message>
        <source>{path}, at {setting}: {cause}.</source>
        <translation>{path} 中的 {setting}：{cause}。</translation>
    </message>
    <message>
        <source>{path}, line {first}</source>
        <translation>{path} 第 {first} 行</translation>
    </message>
    <message>
        <source>{path}, line {line}, column {column}: {reason}.</source>
        <translation>{path} 第 {line} 行第 {column} 欄：{reason}。</translation>
    </message>
    <message>
        <source>{path}, lines {first}–{last}</source>
        <translation>{path} 第 {first}–{last} 行</translation>
    </message>
    <message>
        <source>{path}, removed line {first}</source>
        <translation>{path} 已刪除的第 {first} 行</translation>
    </message>
    <message>
        <source>{path}, removed lines {first}–{last}</source>
        <translation>{path} 已刪除的第 {first}–{last} 行</translation>
    </message>
    <message>
        <source>{problem} It is left out.</source>
        <translation>{problem}已將它排除。</translation>
    </message>
    <message>
        <source>{problem} You can edit the plan in the dock.</source>
        <translation>{problem}你可以在面板中編輯計畫。</translation>
    </message>
    <message>
        <source>{program} could not be started: {cause}.</source>
        <translation>無法啟動 {program}：{cause}。</translation>
    </message>
    <message>
        <source>{program} could not start: {reason}.</source>
        <translation>{program} 無法啟動：{reason}。</translation>
    </message>
    <message>
        <source>{program} ended with status {status}.</source>
        <translation>{program} 已結束，結束代碼為 {status}。</translation>
    </message>
    <message>
        <source>{program} was not found. Install it, or add its folder to PATH.</source>
        <translation>找不到 {program}。請安裝它，或將它所在的資料夾加入 PATH。</translation>
    </message>
    <message>
        <source>{project} is not a folder. Choose the folder that holds the project.</source>
        <translation>{project} 不是資料夾。請選擇專案所在的資料夾。</translation>
    </message>
    <message>
        <source>{project} is not in a git repository. Run `git status` there to see why.</source>
        <translation>{project} 不在 git 儲存庫中。請在那裡執行 `git status` 查看原因。</translation>
    </message>
    <message>
        <source>{project} is still there. Start a new session for another folder.</source>
        <translation>{project} 仍然存在。要使用其他資料夾，請開始新的工作階段。</translation>
    </message>
    <message>
        <source>{reason}
The server asks for a wait of {minutes:,} minutes.</source>
        <translation>{reason}
伺服器要求等待 {minutes:,} 分鐘。</translation>
    </message>
    <message>
        <source>{remote} already has all of {branch}.</source>
        <translation>{remote} 已經有 {branch} 的全部內容。</translation>
    </message>
    <message>
        <source>{remote} has no default branch for a pull request to join. Push that branch first.</source>
        <translation>{remote} 沒有可供拉取請求併入的預設分支。請先推送該分支。</translation>
    </message>
    <message>
        <source>{remote} is the folder {url}, which has no pull requests. Push the branch, and merge it there.</source>
        <translation>{remote} 是資料夾 {url}，沒有拉取請求。請推送分支，然後在那裡合併。</translation>
    </message>
    <message>
        <source>{remote} refused {branch}, and your commits are as they were. Mend what it names or, if that branch is protected, push a new one.</source>
        <translation>{remote} 拒絕了 {branch}，你的提交保持原樣。請修正它指出的問題；如果該分支受保護，請推送新的分支。</translation>
    </message>
    <message>
        <source>{result}, the agent&apos;s own check</source>
        <translation>{result}（代理自選的檢查）</translation>
    </message>
    <message>
        <source>{rule} is not a grant.</source>
        <translation>{rule} 不是授權。</translation>
    </message>
    <message>
        <source>{rule} leads to Docker, which sees your folder and not the run&apos;s own checkout.</source>
        <translation>{rule} 通往 Docker，它看到的是你的資料夾，而不是這次執行的工作副本。</translation>
    </message>
    <message>
        <source>{rule} leads to {name}, which runs from your folder and not from the run&apos;s own checkout.</source>
        <translation>{rule} 通往 {name}，它從你的資料夾執行，而不是從這次執行的工作副本。</translation>
    </message>
    <message>
        <source>{said}
Leave the image out, or choose a model that takes images.</source>
        <translation>{said}
請移除圖片，或選擇支援圖片的模型。</translation>
    </message>
    <message>
        <source>{said}
Sign out in the model settings, and in again.</source>
        <translation>{said}
請在模型設定中登出，然後重新登入。</translation>
    </message>
    <message>
        <source>{said}
Start a new session, or choose a model with a larger context window.</source>
        <translation>{said}
請開始新的工作階段，或選擇上下文長度較大的模型。</translation>
    </message>
    <message>
        <source>{said}
The model&apos;s chat template refuses this conversation.</source>
        <translation>{said}
模型的聊天範本拒絕這段對話。</translation>
    </message>
    <message>
        <source>{seconds} s</source>
        <translation>{seconds} 秒</translation>
    </message>
    <message>
        <source>{server} has no list of models.
Check the address (most end in /v1), or type the model&apos;s name.</source>
        <translation>{server} 沒有提供模型清單。
請檢查位址（多數以 /v1 結尾），或直接輸入模型名稱。</translation>
    </message>
    <message>
        <source>{server} sent something that is not a model&apos;s answer.</source>
        <translation>{server} 傳回的內容不是模型的回答。</translation>
    </message>
    <message>
        <source>{server} stopped answering.</source>
        <translation>{server} 停止回應。</translation>
    </message>
    <message>
        <source>{shows} There was no replay on the old code. {reason}</source>
        <translation>{shows}沒有在舊程式碼上重跑。{reason}</translation>
    </message>
    <message>
        <source>{spelling} is not a markdown file.</source>
        <translation>{spelling} 不是 Markdown 檔案。</translation>
    </message>
    <message>
        <source>{spelling} leads outside the project and the plans folder. Copy the plan into the project.</source>
        <translation>{spelling} 指向專案和計畫資料夾之外。請將計畫複製到專案中。</translation>
    </message>
    <message>
        <source>{status} (it has to fail)</source>
        <translation>{status}（必須失敗）</translation>
    </message>
    <message>
        <source>{status} · {seconds:.1f} s</source>
        <translation>{status} · {seconds:.1f} 秒</translation>
    </message>
    <message>
        <source>{store} holds credentials or this app&apos;s data.</source>
        <translation>{store} 包含憑證或本應用程式的資料。</translation>
    </message>
    <message>
        <source>{subject} changed, and the plan does not name it.</source>
        <translation>{subject} 變更了，而計畫沒有提到它。</translation>
    </message>
    <message>
        <source>{subject} changes which tests run, or how.</source>
        <translation>{subject} 改變了要執行哪些測試或執行的方式。</translation>
    </message>
    <message>
        <source>{subject} failed, and then passed on the same files.</source>
        <translation>{subject} 失敗了，之後又在相同的檔案上通過。</translation>
    </message>
    <message>
        <source>{subject} is not a test, and now detects or alters the test runner.</source>
        <translation>{subject} 不是測試，現在卻會偵測或更動測試執行器。</translation>
    </message>
    <message>
        <source>{subject} is unchanged, though the plan says to change it.</source>
        <translation>計畫說要變更 {subject}，但它沒有變更。</translation>
    </message>
    <message>
        <source>{subject} no longer reports any test.</source>
        <translation>{subject} 不再回報任何測試。</translation>
    </message>
    <message>
        <source>{subject} now exits with success, which can end a test run early.</source>
        <translation>{subject} 現在會以成功狀態結束，這可能使測試提早結束。</translation>
    </message>
    <message>
        <source>{subject} now switches a test off.</source>
        <translation>{subject} 現在停用了一個測試。</translation>
    </message>
    <message>
        <source>{subject} passed earlier and fails now. You let the run go on.</source>
        <translation>{subject} 之前通過，現在失敗。你讓執行繼續了。</translation>
    </message>
    <message>
        <source>{subject} passed, though its output reports failed tests.</source>
        <translation>{subject} 通過了，但它的輸出回報有測試失敗。</translation>
    </message>
    <message>
        <source>{subject} passes on the old code too, so its tests do not show the change.</source>
        <translation>{subject} 在舊程式碼上也會通過，所以它的測試無法顯示這項變更。</translation>
    </message>
    <message>
        <source>{subject} runs fewer tests than before.</source>
        <translation>{subject} 執行的測試比之前少。</translation>
    </message>
    <message>
        <source>{subject} skips more tests than before.</source>
        <translation>{subject} 略過的測試比之前多。</translation>
    </message>
    <message>
        <source>{title} is not committed. {problem}</source>
        <translation>{title} 尚未提交。{problem}</translation>
    </message>
    <message>
        <source>{title} is running.</source>
        <translation>{title} 正在執行。</translation>
    </message>
    <message>
        <source>{title}: {shows}</source>
        <translation>{title}：{shows}</translation>
    </message>
    <message>
        <source>{used} of {window} tokens</source>
        <translation>{used} / {window} 個 token</translation>
    </message>
    <message>
        <source>{used} tokens</source>
        <translation>{used} 個 token</translation>
    </message>
    <message>
        <source>{variable} is set in your environment, so you can leave this empty.</source>
        <translation>已設定環境變數 {variable}，此處可以留空。</translation>
    </message>
    <message>
        <source>“{title}” cannot be left out without changing other steps. Edit the plan instead.</source>
        <translation>排除「{title}」會動到其他步驟。請改為編輯計畫。</translation>
    </message>
    <message>
        <source>“{title}” has no check. Give a step of it a Verify line.</source>
        <translation>「{title}」沒有檢查。請為其中一個步驟加上 Verify 行。</translation>
    </message>
    <message>
        <source>“{title}” has not landed</source>
        <translation>「{title}」尚未併入</translation>
    </message>
    <message>
        <source>“{title}” is running in this working tree. Wait for it, or stop it.</source>
        <translation>「{title}」正在這個工作目錄中執行。請等它結束，或將它停止。</translation>
    </message>
    <message>
        <source>“{word}” is a placeholder. Say what is meant.</source>
        <translation>「{word}」只是預留位置。請寫明具體內容。</translation>
    </message>
    <message>
        <source>… {more}. Copy message copies them all.</source>
        <translation>… {more}。「複製訊息」會複製全部內容。</translation>
    </message>
</context>
</TS>
