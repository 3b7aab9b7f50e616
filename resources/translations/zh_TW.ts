<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_TW">
<context>
    <name></name>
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
        <source>A coding agent whose plan is a contract.</source>
        <translation>把計畫當作契約的程式設計代理。</translation>
    </message>
    <message>
        <source>A command; * stands for any text</source>
        <translation>一個指令；* 代表任意文字</translation>
    </message>
    <message>
        <source>A file, or all in a folder</source>
        <translation>一個檔案，或資料夾中的所有檔案</translation>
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
        <source>A note for the agent (optional)</source>
        <translation>給代理的備註（選填）</translation>
    </message>
    <message>
        <source>A plan is waiting for your review.</source>
        <translation>有一份計畫等你審閱。</translation>
    </message>
    <message numerus="yes">
        <source>A question for you</source>
        <comment>{n} questions for you</comment>
        <translation>
            <numerusform>有 {n} 個問題要問你</numerusform>
        </translation>
    </message>
    <message>
        <source>A tool that says it makes changes is always refused.</source>
        <translation>聲明會進行變更的工具一律拒絕。</translation>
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
        <source>Accept edits</source>
        <translation>接受編輯</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>動作</translation>
    </message>
    <message>
        <source>Add a message for the agent&apos;s next step</source>
        <translation>補充訊息，供代理在下一步參考</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>位址</translation>
    </message>
    <message>
        <source>Allow</source>
        <translation>允許</translation>
    </message>
    <message>
        <source>Allow, then {words}</source>
        <translation>允許，然後{words}</translation>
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
        <source>Answer {number}</source>
        <translation>回答 {number}</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>封存</translation>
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
        <source>Ask</source>
        <translation>詢問</translation>
    </message>
    <message>
        <source>Ask anything, or type / for commands</source>
        <translation>想問什麼都可以，或輸入 / 選擇指令</translation>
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
        <source>Automatic</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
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
        <source>Branch</source>
        <translation>分支</translation>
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
        <source>CTOR_BASE_URL and CTOR_MODEL have chosen {name} at {address}. A model chosen here is used when the app starts without them.</source>
        <translation>CTOR_BASE_URL 和 CTOR_MODEL 已指定 {address} 上的 {name}。啟動時若沒有這兩個變數，才會使用在此選擇的模型。</translation>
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
        <source>Cannot go on without you in {folder}.</source>
        <translation>{folder}：需要你處理才能繼續。</translation>
    </message>
    <message>
        <source>Carry out a saved plan</source>
        <translation>執行已儲存的計畫</translation>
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
        <source>Checking {title}…</source>
        <translation>正在檢查 {title}…</translation>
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
        <source>Choose a model, or type its name</source>
        <translation>選擇模型，或輸入名稱</translation>
    </message>
    <message>
        <source>Choose a model, or type its name.</source>
        <translation>請選擇模型，或輸入名稱。</translation>
    </message>
    <message>
        <source>Choose or type an answer first.</source>
        <translation>請先選擇或輸入回答。</translation>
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
        <source>Close session</source>
        <translation>關閉工作階段</translation>
    </message>
    <message>
        <source>Close tab</source>
        <translation>關閉分頁</translation>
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
        <source>Commit each finished task</source>
        <translation>每完成一項任務就提交</translation>
    </message>
    <message>
        <source>Compact</source>
        <translation>壓縮</translation>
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
        <source>Delete “{title}”?</source>
        <translation>要刪除「{title}」嗎？</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>刪除…</translation>
    </message>
    <message>
        <source>Deny</source>
        <translation>拒絕</translation>
    </message>
    <message>
        <source>Describe what to plan</source>
        <translation>描述要規劃的內容</translation>
    </message>
    <message>
        <source>Disabled</source>
        <translation>停用</translation>
    </message>
    <message>
        <source>Discard changes</source>
        <translation>捨棄變更</translation>
    </message>
    <message>
        <source>Dismiss notification</source>
        <translation>關閉通知</translation>
    </message>
    <message>
        <source>Does everything unasked, with no sandbox.</source>
        <translation>任何操作都不詢問，也不使用沙箱。</translation>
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
        <source>Drafts and tabs cannot be kept in {path}: {cause}.</source>
        <translation>無法將草稿和分頁儲存到 {path}：{cause}。</translation>
    </message>
    <message>
        <source>Drafts and tabs cannot be kept: {path} cannot be written.</source>
        <translation>無法儲存草稿和分頁：{path} 無法寫入。</translation>
    </message>
    <message>
        <source>Earlier and later messages</source>
        <translation>上一則或下一則訊息</translation>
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
        <source>Exit status {status}</source>
        <translation>結束代碼 {status}</translation>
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
        <source>File</source>
        <translation>檔案</translation>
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
        <source>Finished in {folder}.</source>
        <translation>{folder}：已完成。</translation>
    </message>
    <message>
        <source>Folders that planning may write</source>
        <translation>規劃時可寫入的資料夾</translation>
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
        <source>From the cache</source>
        <translation>來自快取</translation>
    </message>
    <message>
        <source>Full Access</source>
        <translation>完整存取權</translation>
    </message>
    <message>
        <source>GGUF models (*.gguf);;All files (*)</source>
        <translation>GGUF 模型 (*.gguf);;所有檔案 (*)</translation>
    </message>
    <message>
        <source>Get one at {address}. {hint}</source>
        <translation>可到 {address} 取得。{hint}</translation>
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
        <source>Has a plan for you to review in {folder}.</source>
        <translation>{folder}：有計畫等你審閱。</translation>
    </message>
    <message>
        <source>Has a question for you in {folder}.</source>
        <translation>{folder}：有問題要問你。</translation>
    </message>
    <message>
        <source>Help</source>
        <translation>說明</translation>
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
        <source>In the app&apos;s data folder</source>
        <translation>應用程式的資料夾</translation>
    </message>
    <message>
        <source>In the project&apos;s plan folder</source>
        <translation>專案的 plan 資料夾</translation>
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
        <source>Is always refused.</source>
        <translation>一律拒絕。</translation>
    </message>
    <message>
        <source>It also compacts by itself when the context is nearly full.</source>
        <translation>上下文快滿時也會自動壓縮。</translation>
    </message>
    <message>
        <source>It comes from Hugging Face.</source>
        <translation>下載來源為 Hugging Face。</translation>
    </message>
    <message>
        <source>It does the planning and the work. You can change it later in Settings.</source>
        <translation>它負責規劃與執行。之後可以在「設定」中更換。</translation>
    </message>
    <message>
        <source>It goes to the system keyring, never to a file.</source>
        <translation>金鑰只會存入系統金鑰圈，不會寫入檔案。</translation>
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
        <source>It wants {wanted} GB of memory, and this computer has {had} GB.</source>
        <translation>需要 {wanted} GB 記憶體，這部電腦有 {had} GB。</translation>
    </message>
    <message>
        <source>Its conversation goes for good. The project&apos;s files stay as they are.</source>
        <translation>對話將永久刪除，專案的檔案不受影響。</translation>
    </message>
    <message>
        <source>Job output</source>
        <translation>背景工作輸出</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>鍵盤快速鍵</translation>
    </message>
    <message>
        <source>Lan&amp;guage</source>
        <translation>語言(&amp;G)</translation>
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
        <source>Leave plan mode</source>
        <translation>離開計畫模式</translation>
    </message>
    <message>
        <source>Left out for a model that takes none.</source>
        <translation>模型不支援時會忽略。</translation>
    </message>
    <message>
        <source>Light theme</source>
        <translation>淺色主題</translation>
    </message>
    <message>
        <source>List models</source>
        <translation>列出模型</translation>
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
        <source>Manual</source>
        <translation>使用手冊</translation>
    </message>
    <message>
        <source>Mark done</source>
        <translation>標示為完成</translation>
    </message>
    <message>
        <source>Medium</source>
        <translation>中</translation>
    </message>
    <message>
        <source>Mention a file</source>
        <translation>提及檔案</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>訊息</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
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
        <source>My edits to the plan:</source>
        <translation>我對計畫的修改：</translation>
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
        <source>New session in this project</source>
        <translation>在此專案新增工作階段</translation>
    </message>
    <message>
        <source>Next request</source>
        <translation>下一個請求</translation>
    </message>
    <message>
        <source>No cap</source>
        <translation>無上限</translation>
    </message>
    <message>
        <source>No editor was found. Name yours in $VISUAL or $EDITOR.</source>
        <translation>找不到編輯器。請在 $VISUAL 或 $EDITOR 中指定。</translation>
    </message>
    <message>
        <source>No key? “This computer” needs none, and no account.</source>
        <translation>沒有金鑰？「這部電腦」不需要金鑰，也不需要帳號。</translation>
    </message>
    <message>
        <source>No output yet</source>
        <translation>尚無輸出</translation>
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
        <source>Not now</source>
        <translation>暫時不要</translation>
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
        <source>Nothing matches</source>
        <translation>沒有符合的項目</translation>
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
        <source>One on each line, such as a code index beside the project. Changes there are real.</source>
        <translation>每行一個，例如專案旁的程式碼索引。在這些位置的變更會實際生效。</translation>
    </message>
    <message>
        <source>One rule on each line</source>
        <translation>每行一條規則</translation>
    </message>
    <message>
        <source>Only if the server asks for one</source>
        <translation>伺服器要求時才需填寫</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>開啟</translation>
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
        <source>Or allow, then</source>
        <translation>或允許，然後</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>輸出</translation>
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
        <source>Plan mode, or approve with feedback</source>
        <translation>切換計畫模式，或附上意見並核准</translation>
    </message>
    <message>
        <source>Plans</source>
        <translation>計畫</translation>
    </message>
    <message>
        <source>Previous request</source>
        <translation>上一個請求</translation>
    </message>
    <message>
        <source>Protocol</source>
        <translation>通訊協定</translation>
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
        <source>Refuse them all</source>
        <translation>全部拒絕</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重新命名</translation>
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
        <source>Resume download</source>
        <translation>繼續下載</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重試</translation>
    </message>
    <message>
        <source>Rewind</source>
        <translation>回溯</translation>
    </message>
    <message>
        <source>Rewind to before “{message}”?</source>
        <translation>要回溯到「{message}」之前嗎？</translation>
    </message>
    <message>
        <source>Rewound to an earlier point.</source>
        <translation>已回溯到較早的位置。</translation>
    </message>
    <message>
        <source>Run a saved plan</source>
        <translation>執行已儲存的計畫</translation>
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
        <source>Running</source>
        <translation>執行中</translation>
    </message>
    <message>
        <source>Runs unasked, unless the mode refuses it.</source>
        <translation>直接執行，除非目前的模式不允許。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>儲存</translation>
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
        <source>Servers start with a session.</source>
        <translation>伺服器會隨工作階段啟動。</translation>
    </message>
    <message>
        <source>Servers that give the agent more tools.</source>
        <translation>為代理提供更多工具的伺服器。</translation>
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
        <source>Skip</source>
        <translation>略過</translation>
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
        <source>Start with a plan, and nothing in the project changes until you approve it.</source>
        <translation>先從計畫開始。在你核准之前，專案不會有任何變更。</translation>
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
        <source>Stop</source>
        <translation>停止</translation>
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
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Summarise the conversation to free the context</source>
        <translation>摘要對話，以釋出上下文空間</translation>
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
        <source>Test connection</source>
        <translation>測試連線</translation>
    </message>
    <message>
        <source>Test model</source>
        <translation>測試模型</translation>
    </message>
    <message>
        <source>The Chinese translations were made by a language model.</source>
        <translation>中文翻譯由語言模型產生。</translation>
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
        <source>The context window must be {least:,} tokens or more, such as 32768 or 128k, or empty.</source>
        <translation>上下文長度至少須為 {least:,} 個 token，例如 32768 或 128k，也可以留空。</translation>
    </message>
    <message>
        <source>The conversation and the agent&apos;s changes to files go back. You can undo this.</source>
        <translation>對話和代理對檔案的變更都會還原。此操作可以復原。</translation>
    </message>
    <message>
        <source>The last turn failed.</source>
        <translation>上一回合失敗了。</translation>
    </message>
    <message>
        <source>The last turn was cut short when the session closed.</source>
        <translation>上一回合因工作階段關閉而中斷。</translation>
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
        <source>The model&apos;s default</source>
        <translation>模型預設值</translation>
    </message>
    <message>
        <source>The project&apos;s settings</source>
        <translation>專案的設定</translation>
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
        <source>The spending cap must be an amount such as 5 or 2.50, or empty for no cap.</source>
        <translation>費用上限必須是金額，例如 5 或 2.50；留空表示沒有上限。</translation>
    </message>
    <message>
        <source>There are two MCP servers named “{name}”. Remove or rename one.</source>
        <translation>有兩個名為「{name}」的 MCP 伺服器，請移除或重新命名其中一個。</translation>
    </message>
    <message>
        <source>There is no such file.</source>
        <translation>找不到這個檔案。</translation>
    </message>
    <message>
        <source>They can start programs and widen what the agent may do. Trust them only if you understand what they say.</source>
        <translation>這些設定可以啟動程式，並擴大代理的權限。請在了解其內容後再信任。</translation>
    </message>
    <message>
        <source>This computer</source>
        <translation>這部電腦</translation>
    </message>
    <message>
        <source>This project&apos;s own settings are left out until you trust them</source>
        <translation>在你信任之前，不會套用這個專案本身的設定</translation>
    </message>
    <message>
        <source>This session cannot be opened</source>
        <translation>無法開啟這個工作階段</translation>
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
        <source>Undo re&amp;wind</source>
        <translation>復原回溯(&amp;W)</translation>
    </message>
    <message>
        <source>Undo rewind</source>
        <translation>復原回溯</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>不明</translation>
    </message>
    <message>
        <source>Unsaved changes</source>
        <translation>有未儲存的變更</translation>
    </message>
    <message>
        <source>Use this model</source>
        <translation>使用這個模型</translation>
    </message>
    <message>
        <source>Use “{typed}”</source>
        <translation>使用「{typed}」</translation>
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
        <source>What the agent may do without asking.</source>
        <translation>代理不必詢問就能做的事。</translation>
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
        <source>Why not? (optional)</source>
        <translation>原因（選填）</translation>
    </message>
    <message>
        <source>Working on {branch}, in {folder}</source>
        <translation>正在 {folder} 的 {branch} 分支上工作</translation>
    </message>
    <message>
        <source>Your answer</source>
        <translation>你的回答</translation>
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
        <source>auto</source>
        <translation>自動執行</translation>
    </message>
    <message>
        <source>auto-accept edits</source>
        <translation>自動接受編輯</translation>
    </message>
    <message>
        <source>downloaded</source>
        <translation>已下載</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失敗</translation>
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
        <source>now</source>
        <translation>剛剛</translation>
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
        <source>unmarked</source>
        <translation>未標示</translation>
    </message>
    <message>
        <source>waiting for you</source>
        <translation>等你處理</translation>
    </message>
    <message>
        <source>working</source>
        <translation>處理中</translation>
    </message>
    <message>
        <source>{arrived} of {size}</source>
        <translation>{arrived} / {size}</translation>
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
        <source>{name} answered.</source>
        <translation>{name} 已回應。</translation>
    </message>
    <message>
        <source>{name} is saved as your model.</source>
        <translation>已將 {name} 設為你的模型。</translation>
    </message>
    <message>
        <source>{n} ended</source>
        <translation>{n} 個已結束</translation>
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
        <source>{path} could not be opened. {problem}</source>
        <translation>無法開啟 {path}。{problem}</translation>
    </message>
    <message>
        <source>{program} could not be started: {cause}.</source>
        <translation>無法啟動 {program}：{cause}。</translation>
    </message>
    <message>
        <source>{program} ended with status {status}.</source>
        <translation>{program} 已結束，結束代碼為 {status}。</translation>
    </message>
    <message>
        <source>{title} is running.</source>
        <translation>{title} 正在執行。</translation>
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
</context>
</TS>
